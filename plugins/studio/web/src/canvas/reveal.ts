import { getViewportForBounds, type ViewportHelperFunctions as View } from "@xyflow/react";
import type { Point } from "../api";
import { SIDE } from "./curve";

export const MIN_ZOOM = 0.1;

/** Room for a box's name under it, and its menu over it. */
const MARGIN = 60;

/** Returns how far a span must move to lie between 0 and a length. */
function slide(start: number, size: number, length: number): number {
  return Math.max(-start, Math.min(0, length - start - size));
}

/** Brings boxes into sight, and moves the view no more than that takes. */
export function reveal(flow: View, frame: HTMLElement | null, places: readonly Point[]): void {
  if (!frame || places.length === 0) {
    return;
  }
  const { clientWidth: width, clientHeight: height } = frame;
  const { x, y, zoom } = flow.getViewport();
  const [xs, ys] = [places.map((at) => at[0]), places.map((at) => at[1])];
  const around = (margin: number) => ({
    x: Math.min(...xs) - margin,
    y: Math.min(...ys) - margin,
    width: Math.max(...xs) - Math.min(...xs) + SIDE + 2 * margin,
    height: Math.max(...ys) - Math.min(...ys) + SIDE + 2 * margin,
  });
  const slides = (area: ReturnType<typeof around>): Point => [
    slide(x + zoom * area.x, zoom * area.width, width),
    slide(y + zoom * area.y, zoom * area.height, height),
  ];
  // One box is in sight while its middle is.
  if (slides(around(places.length === 1 ? -SIDE / 2 : MARGIN)).some((far) => far !== 0)) {
    const area = around(MARGIN);
    const [right, down] = slides(area);
    void flow.setViewport(
      zoom * area.width > width || zoom * area.height > height
        ? getViewportForBounds(area, width, height, MIN_ZOOM, zoom, 0)
        : { x: x + right, y: y + down, zoom },
    );
  }
}
