import { X } from "lucide-react";
import { useEffect } from "react";
import { Canvas } from "./canvas/Canvas";
import { ConnectBanner } from "./connections/ConnectBanner";
import { ConnectionsPage } from "./connections/ConnectionsPage";
import { StartFromData } from "./data/StartFromData";
import { Questions } from "./dialogs/Questions";
import { Dock } from "./dock/Dock";
import { RunsPage } from "./history/RunsPage";
import { Inspector } from "./inspector/Inspector";
import { FileBanners } from "./panels/FileBanners";
import { FileList } from "./panels/FileList";
import { Pages } from "./panels/Pages";
import { Palette } from "./panels/Palette";
import { Source } from "./panels/Source";
import { Toolbar } from "./panels/Toolbar";
import { ValuesBar } from "./panels/ValuesBar";
import { Welcome } from "./panels/Welcome";
import { IconButton } from "./parts/IconButton";
import { useEditor } from "./state/editor";
import { useView } from "./state/view";
import { useKeys } from "./useKeys";

export function App() {
  const path = useEditor((editor) => editor.path);
  const page = useView((view) => view.page);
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
        <Pages />
        <FileList />
        <StartFromData />
        {path && page === "Editor" && <Palette />}
      </aside>
      {page === "Editor" && (path ? <Workspace key={path} /> : <Welcome />)}
      {page === "Connections" && <ConnectionsPage />}
      {page === "Runs" && <RunsPage />}
      <Questions />
      <Notice />
    </div>
  );
}

function Workspace() {
  const flaw = useEditor((editor) => editor.flaw);
  const mode = useView((view) => view.mode);
  // A file that is not YAML has no picture, and mending it should not switch views in mid-word.
  useEffect(() => {
    if (flaw) {
      useView.setState({ mode: "YAML" });
    }
  }, [flaw, mode]);
  return (
    <>
      <main className="workspace">
        <FileBanners />
        <ValuesBar />
        <ConnectBanner />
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
