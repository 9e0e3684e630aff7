import { create } from "zustand";
import type { Draft } from "../api";

/** A file of the studio's folder, or a named connection, and perhaps a sheet or a table of it. */
export interface Data {
  file?: string;
  /** With a file that can name it. */
  connection?: { name: string; draft: Draft };
  part?: string;
}

export const useStart = create<{ open: boolean; at?: Data }>(() => ({ open: false }));

/** Opens the dialog that makes a box from a data file or a table. */
export function startFromData(at?: { connection: string; table: string; draft: Draft }): void {
  useStart.setState({
    open: true,
    at: at && { connection: { name: at.connection, draft: at.draft }, part: at.table },
  });
}
