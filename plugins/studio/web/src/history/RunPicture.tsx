import type { Point } from "../api";
import { curve, SIDE, withCourses } from "../canvas/curve";
import { count } from "../model/words";
import { TypeGlyph } from "../parts/Glyph";
import type { Outcome, Picture } from "./api";
import { duration } from "./time";

const MARGIN = 62;
const LONGEST_NAME = 22;

/** Below this its words could not be read, so it scrolls. */
const LEAST_SCALE = 0.72;

interface Props {
  picture: Picture;
  outcome: Outcome | undefined;
  /** Without an outcome, the action that it has come to, and how it stands there. */
  reached?: { name: string; status: string };
}

function stateOf(name: string, { outcome, reached }: Props): { status?: string; words?: string } {
  const transform = outcome?.transforms?.find((each) => each.name === name);
  const action = outcome?.actions?.findLast((each) => each.name === name);
  if (transform) {
    const rows = transform.read || transform.written;
    return { status: transform.state, words: `${count(rows)} ${rows === 1 ? "row" : "rows"}` };
  } else if (action) {
    return { status: action.status, words: duration(action.seconds) };
  }
  return reached?.name === name ? { status: reached.status } : {};
}

/** A file as it was when it ran, with what became of each box. */
export function RunPicture(props: Props) {
  const { steps, links } = props.picture;
  const places = new Map(steps.map(({ name, at }) => [name, at]));
  const placed = links.flatMap((link) => {
    const [from, to] = [places.get(link.source), places.get(link.target)];
    const aside = link.output === "errors" || link.output === "on-failure";
    return from && to ? { link, from, to, aside } : [];
  });
  const arrows = withCourses(placed, [...places.values()]).map(
    ([{ link, from, to, aside }, course]) => {
      const start: Point = [from[0] + SIDE, from[1] + SIDE / 2];
      const end: Point = [to[0], to[1] + SIDE / 2];
      const reference = link.output ? `${link.source}.${link.output}` : link.source;
      const hops = props.outcome?.transforms
        ?.find(({ name }) => name === link.target)
        ?.hops.filter((hop) => hop.from === reference);
      const words = [
        aside || link.output === "on-success" ? "" : link.output,
        link.input === "main" ? "" : link.input,
        hops?.length ? count(hops.reduce((sum, { rows }) => sum + rows, 0)) : "",
      ];
      return {
        ...curve(start, end, course),
        tone: aside ? "bad" : link.output === "on-success" ? "good" : "plain",
        label: words.filter(Boolean).join(" · "),
        end,
      };
    },
  );
  const points = [...places.values(), ...arrows.map(({ middle }) => middle)];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN / 2];
  const width = Math.max(...xs) + SIDE + MARGIN - left;
  const height = Math.max(...ys) + SIDE + MARGIN + 8 - top;
  return (
    steps.length > 0 && (
      <div className="drawing scroll" tabIndex={0} role="group" aria-label="Boxes and arrows">
        <svg
          viewBox={`${left} ${top} ${width} ${height}`}
          style={{ maxWidth: width, minWidth: LEAST_SCALE * width }}
        >
          {arrows.map(({ path, tone, end: [x, y] }, index) => (
            <g key={index} className={`arrow-${tone}`}>
              <path d={path} />
              <polygon points={`${x},${y} ${x - 8},${y - 4} ${x - 8},${y + 4}`} />
            </g>
          ))}
          {arrows.map(({ label, middle: [x, y] }, index) => (
            <text key={index} className="on-arrow" x={x} y={y + 4}>
              {label}
            </text>
          ))}
          {steps.map(({ name, type, role, at: [x, y] }) => {
            const { status, words } = stateOf(name, props);
            const facts = [status ?? (props.outcome?.actions && "did not run"), words];
            return (
              <g
                key={name}
                data-step={name}
                data-status={status}
                transform={`translate(${x} ${y})`}
              >
                <title>{`${name} (${type})`}</title>
                <rect width={SIDE} height={SIDE} rx={14} />
                <g transform="translate(16 16)">
                  <TypeGlyph type={type} size={28} />
                </g>
                <text className="step" x={SIDE / 2} y={SIDE + 17}>
                  {name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}
                </text>
                <text x={SIDE / 2} y={SIDE + 32}>
                  {role ? `${type}, ${role}` : type}
                </text>
                <text className="became" x={SIDE / 2} y={SIDE + 47}>
                  {facts.filter(Boolean).join(", ")}
                </text>
              </g>
            );
          })}
        </svg>
      </div>
    )
  );
}
