import { ask } from "./client";
import type { Draft } from "./run";

export type Point = readonly [x: number, y: number];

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
  inputs: {
    name: string;
    partitionedBy?: string[];
    hops: { transform: string; output: string; copy?: number }[];
  }[];
  outputs: { name: string; send: string; fields: Field[] }[];
}

export interface Plan {
  problems: Problem[];
  notices: string[];
  transforms: PlannedTransform[];
  /** The fields of each main output that is known, planned or not. */
  fields: Record<string, Field[]>;
}

export const planApi = {
  schema: () => ask<unknown>("schema"),
  check: (draft: Draft) => ask<Plan>("check", draft),
  arrange: (
    boxes: { name: string; at?: Point }[],
    links: { source: string; target: string; aside: boolean }[],
  ) => ask<Point[]>("arrange", { boxes, links }),
};
