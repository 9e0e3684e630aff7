import { Keyboard, Moon, Network, Play, Redo2, Square, Sun, Undo2 } from "lucide-react";
import { api } from "../api";
import logo from "../logo.svg";
import { IconButton } from "../parts/IconButton";
import { save } from "../state/disk";
import { isDirty, redo, undo, useEditor } from "../state/editor";
import { arrangeAll } from "../state/places";
import { requestRun, useRun } from "../state/run";
import { ask, attempt, toggleTheme, useView } from "../state/view";

const MODES = {
  Canvas: "Edit the file as a picture",
  Plan: "The plan as it will run: each copy on its own, with what the planner adds",
  YAML: "Edit the file's text",
} as const;

export function Toolbar() {
  const editor = useEditor();
  const mode = useView((view) => view.mode);
  const dark = useView((view) => view.dark);
  const running = useRun(({ run }) => run?.metrics.status === "running");
  const dirty = isDirty(editor);
  const modes = (["Canvas", "Plan", "YAML"] as const).filter(
    (each) => each !== "Plan" || editor.graph?.kind !== "workflow",
  );
  return (
    <header className="toolbar">
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} /> Millrace
      </div>
      <h1>
        {editor.path} {dirty && <span className="unsaved">unsaved</span>}
      </h1>
      {editor.path && (
        <>
          <div className="segments" role="group" aria-label="View">
            {modes.map((each) => (
              <button
                key={each}
                aria-pressed={each === mode}
                title={MODES[each]}
                onClick={() => useView.setState({ mode: each })}
              >
                {each}
              </button>
            ))}
          </div>
          <IconButton
            icon={Undo2}
            label="Undo"
            disabled={editor.past.length === 0}
            onClick={undo}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            disabled={editor.future.length === 0}
            onClick={redo}
          />
          <IconButton
            icon={Network}
            label="Lay out automatically"
            disabled={mode !== "Canvas"}
            onClick={() => attempt(arrangeAll)}
          />
        </>
      )}
      <IconButton icon={Keyboard} label="Keys" onClick={() => ask({ about: "keys" })} />
      <IconButton
        icon={dark ? Sun : Moon}
        label={dark ? "Light theme" : "Dark theme"}
        onClick={toggleTheme}
      />
      {editor.path && (
        <button disabled={!dirty} onClick={() => attempt(save)}>
          Save
        </button>
      )}
      {running ? (
        <button className="danger run" onClick={() => attempt(api.stop)}>
          <Square size={13} fill="currentColor" /> Stop
        </button>
      ) : (
        editor.path && (
          <button className="primary run" title="Save and run" onClick={requestRun}>
            <Play size={13} fill="currentColor" /> Run
          </button>
        )
      )}
    </header>
  );
}
