import { resolve } from "../model/graph";
import { useEditor } from "../state/editor";
import { endTrace, trace, useTrace } from "./trace";

/**
 * A field's name, which lights up its way through the pipeline.
 *
 * @param from the output that has the field, as a `from` names it
 */
export function TraceButton({ from, name }: { from: string; name: string }) {
  const steps = useEditor((editor) => editor.graph?.steps);
  const [step, output] = resolve(from, steps ?? new Map());
  const isLit = useTrace(
    ({ field }) => field?.step === step && field.output === output && field.name === name,
  );
  return (
    <button
      type="button"
      className="trace"
      title="Show where it comes from, and what it feeds"
      aria-pressed={isLit}
      onClick={() => (isLit ? endTrace() : trace({ step, output, name }))}
    >
      {name}
    </button>
  );
}
