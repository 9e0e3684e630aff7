import { ask } from "./client";

export type Kind = "pipeline" | "workflow";

export interface Folder {
  /** The same whenever this folder is served, and for no other. */
  id: string;
  name: string;
  files: { path: string; kind: Kind | "foreign" }[];
}

export interface Stored {
  text: string;
  version: string;
  /** Whether the text is not the file's own, but its translation. */
  translated?: boolean;
}

export const fileApi = {
  folder: () => ask<Folder>("folder"),
  read: (path: string) => ask<Stored>("read", { path }),
  /** Takes the version that the edits started from, which is empty for a new file. */
  save: (path: string, text: string, version: string) =>
    ask<Stored>("save", { path, text, version }),
};
