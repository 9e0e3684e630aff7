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
