import { ask } from "./client";
import type { Field } from "./plan";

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
  environment?: string;
  /** Whether the user has asked for its databases and servers to be reached. */
  connect: boolean;
}

export const runApi = {
  preview: (draft: Draft, output: string) => ask<Sample>("preview", { draft, output }),
  start: (path: string, parameters: Record<string, string>) =>
    ask<Run>("start", { path, parameters }),
  watch: () => ask<Run | null>("watch"),
  stop: () => ask<Run | null>("stop"),
};
