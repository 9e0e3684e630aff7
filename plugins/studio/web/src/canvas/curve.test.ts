import { expect, test } from "vitest";
import type { Point } from "../api";
import { curve, SIDE, withCourses } from "./curve";

function middles(...hops: [from: Point, to: Point, aside?: boolean][]): Point[] {
  const ends = hops.map(([from, to, aside = false]) => ({ from, to, aside }));
  return withCourses(ends, []).map(
    ([{ from, to }, course]) =>
      curve([from[0] + SIDE, from[1] + SIDE / 2], [to[0], to[1] + SIDE / 2], course).middle,
  );
}

test("a hop by itself runs straight", () => {
  expect(
    middles([
      [0, 0],
      [200, 0],
    ]),
  ).toEqual([[130, 30]]);
});

test("wherever two boxes stand, the labels between them are clear of each other", () => {
  for (const x of [-300, 0, 70, 200, 600]) {
    for (const y of [-400, -130, 10, 130, 400]) {
      const [a, b]: [Point, Point] = [
        [0, 0],
        [x, y],
      ];
      const [failure = 0, first = 0, second = 0] = middles([a, b, true], [a, b], [a, b]).map(
        (at) => at[1],
      );
      expect(second - first).toBeCloseTo(32);
      expect(failure - second).toBeCloseTo(32);
    }
  }
});

test("the hops there and back between stacked boxes part too", () => {
  const [there = 0, back = 0] = middles(
    [
      [0, 0],
      [0, 200],
    ],
    [
      [0, 200],
      [0, 0],
    ],
  ).map((at) => at[1]);
  expect(back - there).toBeCloseTo(32);
});
