import type { Point } from "../api";

/** The side of a box. The server's Curve draws the same lines for `explain --format svg`. */
export const SIDE = 60;

const ARC = 90;
const DROP = 100;

/** Returns whether a straight line between two boxes would run through a third. */
export function isBlocked(from: Point, to: Point, boxes: readonly Point[]): boolean {
  return boxes.some(([x, y]) => {
    const along = (x - from[0]) / (to[0] - from[0]);
    return (
      x > from[0] + SIDE &&
      x < to[0] - SIDE &&
      Math.abs(from[1] + along * (to[1] - from[1]) - y) < SIDE / 2
    );
  });
}

/**
 * Returns a hop's path, and the place for its label. One for failures drops at once and then runs
 * level, one that is blocked arcs over, and one that goes back, under.
 */
export function curve(
  [x1, y1]: Point,
  [x2, y2]: Point,
  blocked: boolean,
  aside: boolean,
): { path: string; middle: Point } {
  const back = x2 < x1;
  const drops = aside && y2 > y1 + SIDE && x2 > x1 + DROP;
  const x3 = drops ? x1 + DROP : x2;
  const reach = back ? ARC : blocked && !drops ? SIDE : (x3 - x1) / 2;
  const bend = back ? 1.5 * ARC : blocked && !drops ? -ARC : 0;
  return {
    path: `M${x1},${y1} C${x1 + reach},${y1 + bend} ${x3 - reach},${y2 + bend} ${x3},${y2} H${x2}`,
    middle: [(x1 + x3) / 2, (y1 + y2) / 2 + 0.75 * bend],
  };
}
