import { ask } from "./client";
import type { Field } from "./plan";

const PATIENCE_MS = 10_000;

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
  log: string;
  environment: string | null;
}

/** What the user has chosen for a file. */
export interface Chosen {
  parameters: Record<string, string>;
  environment?: string;
}

/** None of its texts shows a secret. */
export interface Parameter {
  name: string;
  given: string | null;
  fallback: string | null;
  fromEnvironment: boolean;
  required: boolean;
  secret: boolean;
}

/** What can be chosen for a file. */
export interface Choices {
  parameters: Parameter[];
  environments: string[];
  usualEnvironment: string | null;
  notRemembered: string | null;
}

/** A file as it stands in the editor. */
export interface Draft extends Chosen {
  path: string;
  text: string;
  /** Whether the user has asked for its databases and servers to be reached. */
  connect: boolean;
}

export const runApi = {
  preview: (draft: Draft, output: string) => ask<Sample>("preview", { draft, output }),
  /** Also remembers the draft's values, but for secrets. */
  choose: (draft: Draft) => ask<Choices>("choose", draft),
  recall: (path: string) =>
    ask<Pick<Chosen, "parameters"> & { environment: string | null }>("recall", { path }),
  /** Runs what is on disk. */
  start: (draft: Draft) => ask<Run>("start", { ...draft, text: undefined }),
  /** Returns the latest run, unless it is the one that is known to have ended. */
  watch: (ended?: number) => ask<Run | null>("watch", { ended }, AbortSignal.timeout(PATIENCE_MS)),
  stop: () => ask<Run | null>("stop"),
};
