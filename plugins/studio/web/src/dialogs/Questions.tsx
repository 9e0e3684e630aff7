import { useEditor } from "../state/editor";
import { useView } from "../state/view";
import { SHORTCUTS } from "../useKeys";
import { ConflictDialog } from "./ConflictDialog";
import { ConnectDialog } from "./ConnectDialog";
import { CopiesDialog } from "./CopiesDialog";
import { Dialog } from "./Dialog";
import { NewFileDialog } from "./NewFileDialog";
import { RunDialog } from "./RunDialog";
import { YamlNameDialog } from "./YamlNameDialog";

const ON_THE_CANVAS = [
  { keys: ["Tab"], does: "Go to a box or a hop, and select it" },
  { keys: ["Arrows"], does: "Move the selected boxes" },
  { keys: ["Shift+drag"], does: "Select several" },
];

export function Questions() {
  const question = useView((view) => view.question);
  const graph = useEditor((editor) => editor.graph);
  switch (question?.about) {
    case "connect":
      return (
        graph && <ConnectDialog graph={graph} source={question.source} target={question.target} />
      );
    case "copies":
      return graph && <CopiesDialog graph={graph} step={question.step} />;
    case "run":
      return graph && <RunDialog graph={graph} />;
    case "new-file":
      return <NewFileDialog kind={question.kind} />;
    case "yaml-name":
      return <YamlNameDialog name={question.name} why={question.why} />;
    case "conflict":
      return <ConflictDialog disk={question.disk} />;
    case "keys":
      return (
        <Dialog title="Keys">
          <table className="fields">
            <tbody>
              {[...ON_THE_CANVAS, ...SHORTCUTS].map(({ keys, does }) => (
                <tr key={does}>
                  <td>{does}</td>
                  <td>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Dialog>
      );
    default:
      return null;
  }
}
