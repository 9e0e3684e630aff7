import type { Stored } from "../api";
import { adopt, save } from "../state/disk";
import { useEditor } from "../state/editor";
import { ask, attempt } from "../state/view";
import { Dialog } from "./Dialog";

function linesOnlyIn(text: string, other: string): string {
  const others = new Set(other.split(/\r?\n/));
  return text
    .split(/\r?\n/)
    .filter((line) => !others.has(line))
    .join("\n");
}

export function ConflictDialog({ disk }: { disk: Stored | undefined }) {
  const { path, text } = useEditor();
  const answer = (work: () => void) => () => {
    ask(undefined);
    work();
  };
  return (
    <Dialog
      title={`${path} ${disk ? "has changed on disk" : "is no longer on disk"}`}
      buttons={
        <>
          {disk && (
            <button type="button" onClick={answer(() => adopt(disk))}>
              Take the file on disk
            </button>
          )}
          <button
            type="button"
            className="danger"
            onClick={answer(() => attempt(() => save(disk?.version ?? "")))}
          >
            {disk ? "Overwrite it" : "Write it again"}
          </button>
        </>
      }
    >
      <p className="quiet">
        Nothing has been saved.
        {disk && " If you take the file on disk, Undo brings your edits back."}
      </p>
      {disk && (
        <>
          <h3>Lines only on disk</h3>
          <pre tabIndex={0}>{linesOnlyIn(disk.text, text) || "none"}</pre>
          <h3>Lines only here</h3>
          <pre tabIndex={0}>{linesOnlyIn(text, disk.text) || "none"}</pre>
        </>
      )}
    </Dialog>
  );
}
