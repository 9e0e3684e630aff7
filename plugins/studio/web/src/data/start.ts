import { create } from "zustand";

/** A file of the studio's folder, or a named connection, and perhaps a sheet or a table of it. */
export interface Data {
  file?: string;
  connection?: string;
  part?: string;
}

export const useStart = create<{ open: boolean; at?: Data }>(() => ({ open: false }));

/** Opens the dialog that makes a box from a data file or a table. */
export function startFromData(at?: { connection: string; table: string }): void {
  useStart.setState({ open: true, at: at && { connection: at.connection, part: at.table } });
}
