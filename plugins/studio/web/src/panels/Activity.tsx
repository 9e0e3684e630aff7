import { Square } from "lucide-react";
import { api } from "../api";
import { open } from "../state/disk";
import { useEditor } from "../state/editor";
import { useRun } from "../state/run";
import { attempt, useView } from "../state/view";

/** The studio's latest run, from any file and page. Stop is never where Run was. */
export function Activity() {
  const gone = useRun((watch) => watch.gone);
  const path = useRun(({ run }) => run?.path);
  const status = useRun(({ run }) => run?.metrics.status);
  const isOpen = useEditor((editor) => editor.path === path);
  const inView = useView((view) => view.page === "Editor") && isOpen;
  if (gone) {
    return <b className="activity failed">The studio does not answer</b>;
  }
  const show = async (file: string) => {
    await open(file);
    useView.setState({ tab: "Metrics" });
  };
  return (
    <>
      {path !== undefined && !inView && (
        <button
          className="activity"
          aria-label="Show the latest run"
          title={`${path}: ${status}`}
          onClick={() => attempt(() => show(path))}
        >
          <span>{path.split("/").at(-1)}</span> <b className={status}>{status}</b>
        </button>
      )}
      {status === "running" && (
        <button className="danger" title={`Stop ${path}`} onClick={() => attempt(api.stop)}>
          <Square size={13} fill="currentColor" /> Stop
        </button>
      )}
    </>
  );
}
