import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { Check, LoaderCircle, X } from "lucide-react";
import { memo } from "react";
import type { Metrics } from "../api";
import { StopTag } from "../lineage/StopTag";
import type { Stop } from "../lineage/way";
import type { Box } from "../model/picture";
import { TypeGlyph } from "../parts/Glyph";
import { useCheck } from "../state/check";
import { useEditor } from "../state/editor";
import { bottleneckOf, useMetrics } from "../state/run";
import { useTypes } from "../state/types";

export type BoxNodeType = Node<{ box: Box; stop?: Stop }, "box">;

const OUTCOMES = new Map([
  ["done", Check],
  ["succeeded", Check],
  ["failed", X],
  ["false", X],
  ["running", LoaderCircle],
]);

function stateOf(metrics: Metrics | undefined, name: string): string | undefined {
  const state = metrics?.transforms?.find((each) => each.name === name)?.state;
  return state === "waiting" || state === "blocked"
    ? "running"
    : (state ?? metrics?.actions?.findLast((each) => each.name === name)?.status);
}

/** The plan may have copies that the last run had not. */
function hasRun(metrics: Metrics | undefined, { name, copy = 0 }: Box): boolean {
  return copy < (metrics?.transforms?.find((each) => each.name === name)?.copies.length ?? 1);
}

export const BoxNode = memo(function BoxNode({
  data: { box, stop },
  isConnectable,
}: NodeProps<BoxNodeType>) {
  const problems = useCheck((check) =>
    check.problems
      .get(box.name)
      ?.map(({ message }) => message)
      .join("\n"),
  );
  const state = useMetrics((metrics) =>
    hasRun(metrics, box) ? stateOf(metrics, box.name) : undefined,
  );
  const slowest = useMetrics(
    (metrics) => hasRun(metrics, box) && bottleneckOf(metrics)?.name === box.name,
  );
  const kind = useEditor((editor) => editor.graph?.kind ?? "pipeline");
  const isSource = useTypes((types) => types[kind].get(box.type)?.source);
  const Outcome = OUTCOMES.get(state ?? "");
  const classes = ["box", slowest && "bottleneck", problems && "faulty", box.added && "added"];
  return (
    <div className={classes.filter(Boolean).join(" ")} title={problems ?? box.added}>
      <Handle type="target" position={Position.Left} isConnectable={isConnectable && !isSource} />
      <TypeGlyph type={box.type} size={28} />
      <Handle type="source" position={Position.Right} isConnectable={isConnectable} />
      {box.badge && <span className="badge copies">{box.badge}</span>}
      {box.neverRuns && <span className="badge copies unreached">never runs</span>}
      {problems ? (
        <span className="badge state failed" aria-label="has problems">
          !
        </span>
      ) : (
        Outcome && (
          <span className={`badge state ${state}`} aria-label={state}>
            <Outcome size={11} strokeWidth={3.5} />
          </span>
        )
      )}
      <span className="label">
        <b>{box.label}</b>
        {stop ? (
          <StopTag stop={stop} />
        ) : (
          <small>
            {box.added
              ? "added by the planner"
              : slowest
                ? "bottleneck"
                : box.label.toLowerCase() !== box.type.replaceAll("-", " ") && box.type}
          </small>
        )}
      </span>
    </div>
  );
});
