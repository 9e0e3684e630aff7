import type { Plan } from "../api";

/** How each way of sending is explained, wherever it is offered. */
export const SENDS = [
  {
    value: "distribute",
    title: "Distribute",
    text: "Row by row, in turns. Of 10 rows, two readers get 5 each.",
  },
  {
    value: "copy",
    title: "Copy",
    text: "Every row goes to all. Of 10 rows, two readers get 10 each.",
  },
  {
    value: "balance",
    title: "Balance",
    text: "Each row goes to a reader that is idle, so a slow one builds no backlog. Who gets which can vary from run to run.",
  },
];

export const NEVER_RUNS =
  "so it never runs. Draw a line to it from the action that it should follow.";

/** The engine tells what to write. These say the same to someone who draws. */
const FOR_DRAWING: [RegExp, string][] = [
  [/; name a transform in from$/, "; draw a hop to it"],
  [/; write from: \{.*: \.\.\.\}$/, "; draw a hop to it, and choose that input"],
  [/so it runs only with --from\.$/, NEVER_RUNS],
  [/; remove from$/, "; delete the hop that leads to it"],
  [
    /\bfrom names no transform: (".*?"); (.*?)[.?]?$/s,
    "it reads $1, but no transform has that name ($2); draw a hop to it from the right one",
  ],
  [/\bhops in one list must/, "hops to one input must"],
  [
    /add "[^"]*: copy"( under send)?, or "[^"]*: distribute"( under send)? if/,
    "click one of their hops and choose Copy, or Distribute if",
  ],
  [/add "(send: copy"|[^"]*: copy" under send)/, "click one of their hops and choose Copy"],
];

export function forDrawing(plan: Plan): Plan {
  const reworded = (message: string) =>
    FOR_DRAWING.reduce((text, [written, drawn]) => text.replace(written, drawn), message);
  return {
    ...plan,
    problems: plan.problems.map((each) => ({ ...each, message: reworded(each.message) })),
    notices: plan.notices.map(reworded),
  };
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function count(n: number): string {
  return WHOLE.format(n);
}

export function short(n: number): string {
  return n < 10_000 ? count(n) : SHORT.format(n);
}

export function seconds(n: number): string {
  return `${n.toFixed(n < 10 ? 2 : 1)} s`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
