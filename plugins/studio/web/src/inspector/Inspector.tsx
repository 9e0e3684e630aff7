import { useEditor } from "../state/editor";
import { useView } from "../state/view";
import { FileInspector } from "./FileInspector";
import { LinkInspector } from "./LinkInspector";
import { StepInspector, StepProblems } from "./StepInspector";

export function Inspector() {
  const graph = useEditor((editor) => editor.graph);
  const steps = useView((view) => view.steps);
  const linkId = useView((view) => view.link?.id);
  const step = steps.length === 1 ? graph?.steps.get(steps[0] ?? "") : undefined;
  const link = graph?.links.find(({ id }) => id === linkId);
  return (
    <aside className="inspector" aria-label="Inspector">
      <div className="form" key={step ? [...(graph?.steps.keys() ?? [])].indexOf(step.name) : -1}>
        {graph &&
          (step ? (
            <StepInspector graph={graph} step={step} />
          ) : link ? (
            <LinkInspector graph={graph} link={link} />
          ) : (
            <FileInspector graph={graph} />
          ))}
      </div>
      {step && <StepProblems step={step} />}
    </aside>
  );
}
