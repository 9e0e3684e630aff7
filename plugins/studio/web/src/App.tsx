import { X } from "lucide-react";
import { useEffect } from "react";
import { Canvas } from "./canvas/Canvas";
import { Questions } from "./dialogs/Questions";
import { Dock } from "./dock/Dock";
import { Inspector } from "./inspector/Inspector";
import { FileList } from "./panels/FileList";
import { Palette } from "./panels/Palette";
import { Source } from "./panels/Source";
import { Toolbar } from "./panels/Toolbar";
import { Welcome } from "./panels/Welcome";
import { IconButton } from "./parts/IconButton";
import { askAboutConflict, saveAsYaml, useDisk } from "./state/disk";
import { useEditor } from "./state/editor";
import { attempt, useView } from "./state/view";
import { useKeys } from "./useKeys";

export function App() {
  const path = useEditor((editor) => editor.path);
  const dark = useView((view) => view.dark);
  useKeys();
  useEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.title = path ? `${path} · Millrace` : "Millrace studio";
  }, [dark, path]);
  return (
    <div className="app">
      <Toolbar />
      <aside className="sidebar">
        <FileList />
        {path && <Palette />}
      </aside>
      {path ? <Workspace key={path} /> : <Welcome />}
      <Questions />
      <Notice />
    </div>
  );
}

function Workspace() {
  const flaw = useEditor((editor) => editor.flaw);
  const mode = useView((view) => view.mode);
  const translated = useEditor((editor) => editor.base.translated);
  const stale = useDisk((disk) => disk.stale);
  // A file that is not YAML has no picture, and mending it should not switch views in mid-word.
  useEffect(() => {
    if (flaw) {
      useView.setState({ mode: "YAML" });
    }
  }, [flaw, mode]);
  return (
    <>
      <main className="workspace">
        {translated && (
          <div className="banner" role="status">
            This Hop file is shown as Millrace runs it. To edit it, save it as YAML.
            <button onClick={() => attempt(saveAsYaml)}>Save as YAML</button>
          </div>
        )}
        {stale && (
          <div className="banner" role="status">
            This file has changed on disk.
            <button onClick={() => attempt(askAboutConflict)}>Choose a version…</button>
          </div>
        )}
        {mode === "YAML" ? <Source /> : <Canvas />}
        <Dock />
      </main>
      <Inspector />
    </>
  );
}

function Notice() {
  const notice = useView((view) => view.notice);
  return (
    notice && (
      <div className="notice" role="alert">
        <span>{notice}</span>
        <IconButton
          icon={X}
          label="Dismiss"
          onClick={() => useView.setState({ notice: undefined })}
        />
      </div>
    )
  );
}
