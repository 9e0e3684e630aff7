import type { Point } from "../api";

/** The side of a box. The server's Curve draws the same lines for `explain --format svg`. */
export const SIDE = 60;

const ARC = 90;
const DROP = 100;
/** How far apart two hops between the same boxes are at their middles: more than a label is high. */
const LANE = 32;

/** What a hop has to keep clear of. */
export interface Course {
  /** Whether a straight line would run through another box. */
  blocked: boolean;
  /** Whether it leaves the main way, as one for failures does. */
  aside: boolean;
  /** Its place among the hops between the same boxes, counted from their middle. */
  lane: number;
}

interface Ends {
  from: Point;
  to: Point;
  aside: boolean;
}

function isBlocked({ from, to }: Ends, boxes: readonly Point[]): boolean {
  return boxes.some(([x, y]) => {
    const along = (x - from[0]) / (to[0] - from[0]);
    return (
      x > from[0] + SIDE &&
      x < to[0] - SIDE &&
      Math.abs(from[1] + along * (to[1] - from[1]) - y) < SIDE / 2
    );
  });
}

/** Where one box stands over the other, the hops there and back meet in the middle too. */
function pairOf({ from, to }: Ends): string {
  return String(Math.abs(from[0] - to[0]) < SIDE && to[1] < from[1] ? [to, from] : [from, to]);
}

/** Gives each hop a course. Of those between the same boxes, the ones for failures run lowest. */
export function withCourses<Hop extends Ends>(
  hops: readonly Hop[],
  boxes: readonly Point[],
): [Hop, Course][] {
  const pairs = new Map<string, Ends[]>();
  for (const hop of [...hops].sort((a, b) => Number(a.aside) - Number(b.aside))) {
    pairs.set(pairOf(hop), [...(pairs.get(pairOf(hop)) ?? []), hop]);
  }
  return hops.map((hop) => {
    const together = pairs.get(pairOf(hop)) ?? [];
    return [
      hop,
      {
        blocked: isBlocked(hop, boxes),
        aside: hop.aside && together.length === 1,
        lane: together.indexOf(hop) - (together.length - 1) / 2,
      },
    ];
  });
}

/**
 * Returns a hop's path, and the place for its label. One that goes aside drops at once and then runs
 * level, one that is blocked arcs over, and one that goes back, under.
 */
export function curve(
  [x1, y1]: Point,
  [x2, y2]: Point,
  { blocked, aside, lane }: Course,
): { path: string; middle: Point } {
  const back = x2 < x1;
  const drops = aside && y2 > y1 + SIDE && x2 > x1 + DROP;
  const x3 = drops ? x1 + DROP : x2;
  const reach = back ? ARC : blocked && !drops ? SIDE : (x3 - x1) / 2;
  // A curve's middle moves three quarters as far as its control points. Steep ones part sideways too.
  const shift = (lane * LANE) / 0.75;
  const sway = (back ? shift : -shift) * Math.sin(Math.atan2(y2 - y1, x2 - x1));
  const bend = (back ? 1.5 * ARC : blocked && !drops ? -ARC : 0) + shift;
  return {
    path: `M${x1},${y1} C${x1 + reach + sway},${y1 + bend} ${x3 - reach + sway},${y2 + bend} ${x3},${y2} H${x2}`,
    middle: [(x1 + x3) / 2 + 0.75 * sway, (y1 + y2) / 2 + 0.75 * bend],
  };
}
