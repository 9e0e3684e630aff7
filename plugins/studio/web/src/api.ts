/** What the studio's server answers. The plan and the metrics are the command line's own JSON. */

export type Kind = "pipeline" | "workflow";
export type Point = readonly [x: number, y: number];

export interface Folder {
  name: string;
  files: { path: string; kind: Kind | "foreign" }[];
}

export interface Stored {
  text: string;
  version: string;
  /** Whether the text is not the file's own, but its translation. */
  translated?: boolean;
}

export interface Field {
  name: string;
  type: string;
}

export interface Problem {
  file: string;
  line: number;
  message: string;
  /** Whether it is in the file that was checked, and not in one that it names. */
  own: boolean;
}

export interface PlannedTransform {
  name: string;
  type: string;
  copies: number;
  allowsCopies: boolean;
  added?: string;
  send: string;
  inputs: {
    name: string;
    partitionedBy?: string[];
    hops: { transform: string; output: string; copy?: number }[];
  }[];
  outputs: { name: string; fields: Field[] }[];
}

export interface Plan {
  problems: Problem[];
  notices: string[];
  transforms: PlannedTransform[];
  /** The fields of each main output that is known, planned or not. */
  fields: Record<string, Field[]>;
}

export interface Sample {
  fields: Field[];
  rows: (string | null)[][];
  error?: string;
}

export interface Counts {
  read: number;
  written: number;
  errors: number;
}

export interface TransformMetrics extends Counts {
  name: string;
  state: "running" | "waiting" | "blocked" | "done" | "failed" | "stopped";
  queueFill?: number;
  bottleneck: boolean;
  advice?: string;
  advisedCopies?: number;
  hops: { from: string; rows: number }[];
  copies: (Counts & { busySeconds: number })[];
}

export interface Metrics {
  status: "running" | "succeeded" | "failed" | "cancelled" | "false";
  seconds: number;
  error?: string;
  transforms?: TransformMetrics[];
  actions?: ActionMetrics[];
}

export interface ActionMetrics extends Metrics {
  name: string;
  attempts: number;
  runs: (Metrics & { file: string })[];
}

export interface Run {
  id: number;
  path: string;
  metrics: Metrics;
  output: string;
}

/** A file as it stands in the editor. */
export interface Draft {
  path: string;
  text: string;
  parameters: Record<string, string>;
}

export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const NOT_FOUND = 404;
export const CONFLICT = 409;

async function ask<T>(name: string, body: object = {}): Promise<T> {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Refused("The studio has stopped. Your edits are still here, under YAML.", 0);
  });
  if (!response.ok) {
    throw new Refused(await response.text(), response.status);
  }
  return (await response.json()) as T;
}

export const api = {
  schema: () => ask<unknown>("schema"),
  folder: () => ask<Folder>("folder"),
  read: (path: string) => ask<Stored>("read", { path }),
  /** Takes the version that the edits started from, which is empty for a new file. */
  save: (path: string, text: string, version: string) =>
    ask<Stored>("save", { path, text, version }),
  check: (draft: Draft) => ask<Plan>("check", draft),
  preview: (draft: Draft, output: string) => ask<Sample>("preview", { ...draft, output }),
  arrange: (
    boxes: { name: string; at?: Point }[],
    links: { source: string; target: string; aside: boolean }[],
  ) => ask<Point[]>("arrange", { boxes, links }),
  start: (path: string, parameters: Record<string, string>) =>
    ask<Run>("start", { path, parameters }),
  watch: () => ask<Run | null>("watch"),
  stop: () => ask<Run | null>("stop"),
};
