import type { Stored } from "../api";
import { diffLines, hunksOf } from "../model/diff";
import { adopt, save } from "../state/disk";
import { useEditor } from "../state/editor";
import { ask, attempt } from "../state/view";
import { Dialog } from "./Dialog";

const LINES_AROUND = 2;

function Diff({ disk, here }: { disk: string; here: string }) {
  const hunks = hunksOf(diffLines(disk, here), LINES_AROUND);
  if (hunks.length === 0) {
    return <p>Their lines are the same.</p>;
  }
  return (
    <>
      <p className="diff-key">
        <span className="on-disk">− On disk</span>
        <span className="in-page">+ Here</span>
      </p>
      <div className="diff" tabIndex={0}>
        <table aria-label="Differences">
          {hunks.map((lines, index) => (
            <tbody key={index}>
              {lines.map(({ text, before, after }) => (
                <tr
                  key={`${before} ${after}`}
                  className={!after ? "on-disk" : !before ? "in-page" : undefined}
                >
                  <td>{before}</td>
                  <td>{after}</td>
                  <td>{!after ? "−" : !before ? "+" : ""}</td>
                  <td>{text}</td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </>
  );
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
      wide={!!disk}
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
      {disk && <Diff disk={disk.text} here={text} />}
    </Dialog>
  );
}
