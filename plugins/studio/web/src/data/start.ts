import { create } from "zustand";
import type { Draft } from "../api";

/** A file of the studio's folder, or a named connection, and perhaps a sheet or a table of it. */
export interface Data {
  file?: string;
  connection?: string;
  /** A file that can name the connection. Without it, the open one or the studio's folder. */
  draft?: Draft;
  part?: string;
}

export const useStart = create<{ open: boolean; at?: Data }>(() => ({ open: false }));

/** Opens the dialog that makes a box from a data file or a table. */
export function startFromData(at?: { connection: string; table: string; draft?: Draft }): void {
  useStart.setState({
    open: true,
    at: at && { connection: at.connection, draft: at.draft, part: at.table },
  });
}
