import { ask } from "../api/client";
import type { Data } from "./start";
import { connectionsOf } from "./tables";

export interface Entry {
  name: string;
  path: string;
  kind: "folder" | "archive" | "file";
  bytes: number;
}

/** What the user has said of how to read some data. */
export interface Reading {
  /** The input's, each with its value or the items of its list. */
  settings: Readonly<Record<string, readonly string[]>>;
  /** By column, for times that read in two ways. */
  formats: Readonly<Record<string, string>>;
}

/** The input that reads some data. */
export interface Input {
  type: string;
  locationSetting: string;
  partSetting?: string;
  parts: string[];
}

export type Notation = Record<string, string | string[]>;

export interface Narrower {
  type: string;
  settings: Notation;
  alternative?: Notation;
  misfits: number;
  examples: { value: string; count: number; reason: string; row: number; line?: number }[];
}

export interface Column {
  name: string;
  type: string;
  nulls: number;
  distinct: { count: number; exact: boolean };
  range?: { min: string; max: string; as: string };
  commonest: { value: string; count: number; atMost?: number }[];
  narrower: Narrower[];
}

export interface Findings {
  /** As `millrace profile --format json --pipeline` prints it. */
  profile: {
    rows: number;
    badRows: number;
    columns: Column[];
    errors: { examples: { line?: number; text: string; error: string }[] }[];
    pipeline?: string;
  };
  /** Why a column stays text. */
  notes: Record<string, string>;
  /** Those of the only row's lists that may hold the real rows. */
  lists: string[];
}

export const AS_IT_IS: Reading = { settings: {}, formats: {} };

export function listFolder(path: string, filter: string) {
  return ask<{ entries: Entry[]; more: number }>("data-folder", { path, filter });
}

/** Asks about some data. The signal, or closing the page, ends the reading on the server. */
async function look<T extends object>(
  name: string,
  data: Data,
  reading: Reading,
  signal: AbortSignal,
) {
  const id = crypto.randomUUID();
  const stop = () => navigator.sendBeacon("api/stop-data", JSON.stringify({ id }));
  signal.addEventListener("abort", stop);
  addEventListener("pagehide", stop);
  try {
    const { file, part, connection } = data;
    const reader = connection && connectionsOf(connection.draft);
    const question = { id, file, part, connection: connection?.name, reader, ...reading };
    const answer = await ask<T | { error: string }>(name, question);
    if ("error" in answer) {
      throw new Error(answer.error);
    }
    return answer;
  } finally {
    signal.removeEventListener("abort", stop);
    removeEventListener("pagehide", stop);
  }
}

export function describeData(data: Data, signal: AbortSignal): Promise<Input> {
  return look<Input>("describe-data", data, AS_IT_IS, signal);
}

export function profileData(data: Data, reading: Reading, signal: AbortSignal): Promise<Findings> {
  return look<Findings>("profile-data", data, reading, signal);
}
