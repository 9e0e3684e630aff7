import { BaseEdge, EdgeLabelRenderer, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import type { Metrics } from "../api";
import { reference, type Link } from "../model/graph";
import { isForFailures, type Arrow, type Mark } from "../model/picture";
import { count, short } from "../model/words";
import { Glyph } from "../parts/Glyph";
import { useMetrics } from "../state/run";
import { select } from "../state/view";
import { curve } from "./curve";

export type ArrowEdgeType = Edge<{ arrow: Arrow; blocked: boolean }, "arrow">;

const MEANINGS: Record<Mark, string> = {
  copy: "Copies every row",
  balance: "Balances rows",
  partition: "Partitioned by key",
  error: "Error rows",
  success: "On success",
  failure: "On failure",
};

function rowsOn(link: Link | undefined, metrics: Metrics | undefined): number | undefined {
  const from = link && reference(link.source, link.output);
  const hops = metrics?.transforms
    ?.filter(({ name }) => name === link?.target || name === `${link?.target} (entry)`)
    .flatMap((reader) => reader.hops.filter((hop) => hop.from === from));
  return hops?.length ? hops.reduce((sum, { rows }) => sum + rows, 0) : undefined;
}

export const ArrowEdge = memo(function ArrowEdge({
  sourceX,
  sourceY,
  targetX,
  targetY,
  markerEnd,
  data,
}: EdgeProps<ArrowEdgeType>) {
  const { marks = [], label, link } = data?.arrow ?? {};
  const rows = useMetrics((metrics) => rowsOn(link, metrics));
  const { path, middle } = curve(
    [sourceX, sourceY],
    [targetX, targetY],
    data?.blocked ?? false,
    !!data && isForFailures(data.arrow),
  );
  return (
    <>
      <BaseEdge path={path} markerEnd={markerEnd} />
      {(marks.length > 0 || label || rows !== undefined) && (
        <EdgeLabelRenderer>
          <div
            className="hop-label nopan"
            data-hop={link && `${link.source} to ${link.target}`}
            style={{ transform: `translate(-50%, -50%) translate(${middle[0]}px, ${middle[1]}px)` }}
            onClick={() => select([], link)}
          >
            {marks.map((mark) => (
              <span
                key={mark}
                className={`mark ${mark}`}
                role="img"
                aria-label={MEANINGS[mark]}
                title={MEANINGS[mark]}
              >
                <Glyph icon={mark} size={14} />
              </span>
            ))}
            {label && <i>{label}</i>}
            {rows !== undefined && <b title={`${count(rows)} rows`}>{short(rows)}</b>}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
