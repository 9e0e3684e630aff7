import { BaseEdge, EdgeLabelRenderer, MarkerType, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import type { Metrics } from "../api";
import { lightOf, type Way } from "../lineage/way";
import { MAIN, reference, type Link } from "../model/graph";
import { isForFailures, type Arrow, type Mark, type Picture } from "../model/picture";
import { count, short } from "../model/words";
import { Glyph } from "../parts/Glyph";
import { useMetrics } from "../state/run";
import { curve, withCourses, type Course } from "./curve";

type Drawn = { arrow: Arrow; course: Course; light: string };
export type ArrowEdgeType = Edge<Drawn, "arrow"> & { data: Drawn };

const ORIGIN = [0, 0] as const;

const MEANINGS: Record<Mark, string> = {
  copy: "Copies every row",
  balance: "Balances rows",
  partition: "Partitioned by key",
  error: "Error rows",
  success: "On success",
  failure: "On failure",
};

/** Where several hops join the same boxes, their outputs and inputs tell them apart. */
function spoken({ source, output, target, input }: Link, several: boolean): string {
  const ends = `${source} to ${target}`;
  return several ? `${ends}, ${output || MAIN}${input === MAIN ? "" : ` into ${input}`}` : ends;
}

export function edgesOf(
  { boxes, arrows }: Picture,
  selected: Link | undefined,
  way: Way | undefined,
): ArrowEdgeType[] {
  const places = new Map(boxes.map(({ id, at = ORIGIN }) => [id, at]));
  const names = new Map(boxes.map(({ id, name }) => [id, name]));
  const hops = arrows.map((arrow) => ({
    arrow,
    from: places.get(arrow.source) ?? ORIGIN,
    to: places.get(arrow.target) ?? ORIGIN,
    aside: isForFailures(arrow),
  }));
  return withCourses(hops, [...places.values()]).map(([{ arrow, aside }, course]) => {
    const tone = aside ? "bad" : arrow.marks.includes("success") ? "good" : "hop";
    const [source = "", target = ""] = [names.get(arrow.source), names.get(arrow.target)];
    const taken = way?.takes(source, target, arrow.link?.output);
    const light = way ? lightOf(taken) : "";
    const color = `var(--${taken === undefined ? tone : "accent"})`;
    return {
      id: arrow.id,
      type: "arrow",
      source: arrow.source,
      target: arrow.target,
      className: `${tone} ${light}`,
      selected: arrow.id === selected?.id,
      selectable: !!arrow.link,
      focusable: !!arrow.link,
      ariaLabel: arrow.link && spoken(arrow.link, course.lane !== 0),
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 14, height: 14 },
      data: { arrow, course, light },
    };
  });
}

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
  selected,
  data,
}: EdgeProps<ArrowEdgeType>) {
  const { marks, label, link } = data.arrow;
  const rows = useMetrics((metrics) => rowsOn(link, metrics));
  const { path, middle } = curve([sourceX, sourceY], [targetX, targetY], data.course);
  return (
    <>
      <BaseEdge path={path} markerEnd={markerEnd} />
      {(marks.length > 0 || label || rows !== undefined) && (
        <EdgeLabelRenderer>
          <div
            className={`hop-label nopan ${data.light} ${selected ? "selected" : ""}`}
            data-hop={link && `${link.source} to ${link.target}`}
            style={{ transform: `translate(-50%, -50%) translate(${middle[0]}px, ${middle[1]}px)` }}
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
