const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
  ...[1, 2, 4, 7, 14, 30, 60, 120].map((n) => n * DAY),
];
const MONTH_AND_DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

/** The viewer's, in which all times are shown. */
export const ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

export interface Tick {
  at: number;
  label: string;
}

export interface Span {
  from: number;
  to: number;
}

function offsetAt(time: number): number {
  return -new Date(time).getTimezoneOffset() * MINUTE;
}

/** Returns such as "2024-03-10 02:30:00.125". */
export function exactly(time: number): string {
  return new Date(time + offsetAt(time)).toISOString().slice(0, -1).replace("T", " ");
}

export function moment(time: number): string {
  return exactly(time).slice(0, 19);
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) {
    return seconds < 0.9995 ? `${Math.round(seconds * 1000)} ms` : `${+seconds.toFixed(1)} s`;
  }
  const minutes = Math.round(seconds / 60);
  const [large, small] =
    whole < 3600
      ? [`${Math.floor(whole / 60)} min`, `${whole % 60} s`]
      : [`${Math.floor(minutes / 60)} h`, `${minutes % 60} min`];
  return small.startsWith("0") ? large : `${large} ${small}`;
}

function stepFor(length: number, most: number): number {
  return STEPS.find((step) => length / step <= most) ?? Math.ceil(length / most / DAY) * DAY;
}

/** Returns round times of the viewer's clock. */
export function timeTicks({ from, to }: Span, most: number): Tick[] {
  const step = Math.max(SECOND, stepFor(to - from, most));
  const ticks: Tick[] = [];
  const first = Math.floor((from + offsetAt(from)) / step) * step;
  for (let wall = first; wall <= to + offsetAt(to); wall += step) {
    const at = wall - offsetAt(wall - offsetAt(wall));
    const clock = exactly(at).slice(11, step < MINUTE ? 19 : 16);
    if (at >= from && at <= to && at !== ticks.at(-1)?.at) {
      ticks.push({
        at,
        label: step >= DAY || clock === "00:00" ? MONTH_AND_DAY.format(at) : clock,
      });
    }
  }
  return ticks;
}

function upTo(top: number, step: number, label: (at: number) => string): Tick[] {
  return Array.from({ length: Math.max(1, Math.ceil(top / step)) + 1 }, (_, index) => ({
    at: index * step,
    label: index === 0 ? "0" : label(index * step),
  }));
}

/** Returns round numbers of seconds, from 0 to the first that is not below the top. */
export function durationTicks(top: number, most: number): Tick[] {
  return upTo(top, stepFor(top * SECOND, most) / SECOND, duration);
}

export function countTicks(top: number, most: number, label: (at: number) => string): Tick[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, top / most)));
  const step = [1, 2, 5].map((n) => n * unit).find((each) => top / each <= most) ?? 10 * unit;
  return upTo(top, step, label);
}

/** Returns the time that some marks take, with a margin. */
export function spanOf(marks: readonly Span[]): Span {
  const from = Math.min(...marks.map((mark) => mark.from));
  const to = Math.max(...marks.map((mark) => mark.to));
  const margin = Math.max(SECOND, (to - from) / 40);
  return { from: from - margin, to: to + margin };
}

/** Returns how far into a span a time is, from 0 to 100. */
export function percent(at: number, { from, to }: Span): number {
  return (100 * (at - from)) / (to - from);
}
