import { createContext } from "react";
import type { Point } from "../api";

export type Ask = <T>(name: string, question: object) => Promise<T>;

/** How questions reach the server, which is the studio's or that of `serve`. */
export const Server = createContext<Ask>(() => Promise.reject(new Error("There is no server.")));

/** Times are in milliseconds since 1970. A run that is going has ended now, and a killed one never. */
export interface Summary {
  id: string;
  status: string;
  started: number;
  ended?: number;
  file: string;
  job?: string;
  environment?: string;
  rowsRead?: number;
  rowsWritten?: number;
  error?: string;
}

/** Runs that are too close to tell apart, with the id and status of the one that most needs a look. */
export interface Mark {
  id: string;
  status: string;
  from: number;
  to: number;
  runs: number;
  mean?: { seconds: number; read: number; written: number };
}

export interface Lane {
  job?: string;
  file?: string;
  marks: Mark[];
}

export interface Listing {
  /** The last run of each. */
  jobs: Summary[];
  files: string[];
  counts: Record<string, number>;
  total: number;
  pageSize: number;
  runs: Summary[];
  timeline: { lanes: Lane[]; leftOut: number };
}

export type History = Listing | { off: true } | { problem: string };

/** Only `serve` knows its state and what follows that. */
export interface Schedule {
  name: string;
  environment?: string;
  file: string;
  when: string;
  next: number[];
  state?: string;
  late?: boolean;
  last?: Pick<Summary, "id" | "started" | "status">;
  lastSuccess?: number;
}

export interface Picture {
  steps: { name: string; type: string; role?: string; at: Point }[];
  links: { source: string; output: string; target: string; input: string }[];
}

export interface Transform {
  name: string;
  type: string;
  state: string;
  read: number;
  written: number;
  errors: number;
  bottleneck: boolean;
  advice?: string;
  hops: { from: string; rows: number }[];
  copies: { busySeconds: number }[];
}

export interface Rejects {
  transform: string;
  total: number;
  causes?: { cause: string; count: number; example?: string }[];
  fields: string[];
  rows: (string | null)[][];
}

export interface Outcome {
  status: string;
  seconds: number;
  error?: string;
  /** A pipeline's, which starts with the time at which it did. */
  id?: string;
  transforms?: Transform[];
  rejects?: Rejects[];
  actions?: Action[];
  /** How many turns of a long loop are left out. */
  omitted?: number;
}

export interface Action extends Outcome {
  name: string;
  attempts: number;
  startedMillis?: number;
  runs: Called[];
}

export interface Called extends Outcome {
  file: string;
  parameters?: Record<string, string>;
  picture?: Picture;
}

export interface Dataset {
  direction: string;
  kind: string;
  name: string;
  database?: string;
  rows?: number;
  bytes?: number;
  files?: string[];
  moreFiles?: number;
  counts?: Record<string, number>;
}

export interface RunRecord extends Summary {
  /** With a separator at its end. */
  folder: string;
  /** Why no more than its summary is known. */
  unreadable?: string;
  /** The one that a running or killed workflow has come to. */
  action?: string;
  continues?: string;
  continuedBy?: string;
  parameters?: Record<string, string | null>;
  picture?: Picture;
  metrics?: Outcome;
  log?: { time: string; level: string; message: string; omitted?: number }[];
  datasets?: Dataset[];
  moreDatasets?: number;
  kept?: { name: string; file: string; before?: string; after?: string }[];
  moreKept?: number;
}
