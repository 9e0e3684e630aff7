import { Keyboard, Moon, Network, Play, Redo2, Sun, Undo2 } from "lucide-react";
import logo from "../logo.svg";
import { IconButton } from "../parts/IconButton";
import { save } from "../state/disk";
import { isDirty, redo, undo, useEditor } from "../state/editor";
import { arrangeAll } from "../state/places";
import { isRunning, requestRun, useLaunch, useRun } from "../state/run";
import { ask, attempt, toggleTheme, useView } from "../state/view";
import { Activity } from "./Activity";

const MODES = {
  Canvas: "Edit the file as a picture",
  Plan: "The plan as it will run: each copy on its own, with what the planner adds",
  YAML: "Edit the file's text",
} as const;

export function Toolbar() {
  const editor = useEditor();
  const mode = useView((view) => view.mode);
  const dark = useView((view) => view.dark);
  const editing = useView((view) => view.page === "Editor") && editor.path !== "";
  const running = useRun(isRunning);
  const busy = useLaunch((launch) => launch.busy);
  const dirty = isDirty(editor);
  const modes = (["Canvas", "Plan", "YAML"] as const).filter(
    (each) => each !== "Plan" || editor.graph?.kind !== "workflow",
  );
  return (
    <header className="toolbar">
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} /> Millrace
      </div>
      {editing ? (
        <h1 title={editor.path}>
          <span>{editor.path}</span> {dirty && <span className="unsaved">unsaved</span>}
        </h1>
      ) : (
        <div className="spacer" />
      )}
      <Activity />
      {editing && (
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
      {editing && (
        <>
          <button disabled={!dirty} onClick={() => attempt(save)}>
            Save
          </button>
          <button
            className="primary run"
            title="Save and run"
            aria-disabled={running || busy}
            onClick={({ detail: clicks }) => clicks < 2 && requestRun()}
          >
            <Play size={13} fill="currentColor" /> Run
          </button>
        </>
      )}
    </header>
  );
}
