import { ask } from "./client";
import type { Draft } from "./run";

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
  /** Why it could not be translated. The text then has only its boxes and hops. */
  untranslated?: string;
}

export const fileApi = {
  folder: () => ask<Folder>("folder"),
  /** Gives no text for a Hop file, which has to be translated. */
  read: (path: string) => ask<Stored>("read", { path }),
  translate: (draft: Draft) => ask<{ yaml: string; problems: string[] }>("translate", draft),
  /** Takes a file, and the names of others as it has them. */
  stamps: (path: string, names: string[]) => ask<string[]>("stamps", { path, names }),
  /** Takes the version that the edits started from, which is empty for a new file. */
  save: (path: string, text: string, version: string) =>
    ask<Stored>("save", { path, text, version }),
};
