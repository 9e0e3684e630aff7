import { afterEach, expect, test, vi } from "vitest";
import { countTicks, duration, durationTicks, moment, timeTicks } from "./time";

afterEach(() => vi.unstubAllEnvs());

test("a duration never has 60 of a unit", () => {
  expect([0.0123, 0.9999, 12.34, 59.7, 119.6, 3599.6, 7190, 9000].map(duration)).toEqual([
    "12 ms",
    "1 s",
    "12.3 s",
    "1 min",
    "2 min",
    "1 h",
    "2 h",
    "2 h 30 min",
  ]);
});

test("days start at the viewer's midnight, also when the clocks change", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  const span = { from: Date.parse("2024-03-29T12:00Z"), to: Date.parse("2024-04-02T12:00Z") };
  expect(timeTicks(span, 5).map(({ at }) => moment(at))).toEqual(
    ["03-30", "03-31", "04-01", "04-02"].map((day) => `2024-${day} 00:00:00`),
  );
});

test("an axis ends at a round value above the top, even if that is nothing", () => {
  expect(durationTicks(250, 3).map(({ label }) => label)).toEqual(["0", "2 min", "4 min", "6 min"]);
  expect(countTicks(1234, 3, String).map(({ at }) => at)).toEqual([0, 500, 1000, 1500]);
  expect(countTicks(0, 3, String).map(({ at }) => at)).toEqual([0, 1]);
});
