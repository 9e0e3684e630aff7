import type { Draft } from "../api";
import { ask } from "../api/client";
import { typesOf, type Schema } from "../model/types";
import { draftOf } from "../state/draft";
import { useEditor } from "../state/editor";
import { folderOf, joined, USUAL_FILE } from "./paths";

export interface Connection {
  name: string;
  /** `database`, `web`, `s3`, `sftp`, `mail` or a plugin's own. */
  type?: string;
  /** Its url, without secrets. */
  address: string;
  /** From the studio's folder. */
  file: string;
  environment?: string;
  /** The environment variables that it names. A held one is in the studio's memory. */
  variables: Record<string, "set" | "held" | "unset">;
}

export interface Listing {
  connections: Connection[];
  project?: { file: string; environments: string[] };
  problems: string[];
}

export interface Table {
  /** As the setting `table` takes it. */
  name: string;
  schema?: string;
  view: boolean;
}

export interface Column {
  name: string;
  type: string;
}

/** A connection, and the file that names it. */
export interface Reach {
  draft: Draft;
  name: string;
  /** By the environment variables that they stand in for. */
  secrets: Record<string, string>;
}

/** Returns a pipeline in a folder that has only some connections, or else the folder's own. */
export function draftIn(folder: string, text = "transforms: {}"): Draft {
  const editor = useEditor.getState();
  const values = editor.path && folderOf(editor.path) === folder ? draftOf(editor) : undefined;
  return { parameters: {}, connect: false, ...values, path: joined(folder, USUAL_FILE), text };
}

/** Returns the open file, unless only a new one could use a named connection. */
function usualDraft(): Draft {
  const editor = useEditor.getState();
  return editor.graph && !editor.base.translated ? draftOf(editor) : draftIn("");
}

export async function listingOf(draft: Draft): Promise<Listing> {
  const { connections, project, problems } = await ask<Listing>("connections", draft);
  const placed = <T extends { file: string }>(thing: T): T => ({
    ...thing,
    file: joined(folderOf(draft.path), thing.file),
  });
  return { connections: connections.map(placed), project: project && placed(project), problems };
}

/** Returns those that a file can name, by default the open one, each name once. */
export async function listConnections(draft = usualDraft()): Promise<Connection[]> {
  const { connections } = await listingOf(draft);
  return connections.filter(
    ({ name }, index) => connections.findIndex((other) => other.name === name) === index,
  );
}

/** Connects to one of those, and returns its tables and views. */
export function listTables(name: string, draft = usualDraft()): Promise<Table[]> {
  return connectionApi.tables({ draft, name, secrets: {} });
}

export const connectionApi = {
  types: async () => typesOf(await ask<Schema>("connection-types")).pipeline,
  test: (reach: Reach) => ask<string>("test-connection", reach),
  tables: (reach: Reach) => ask<Table[]>("connection-tables", reach),
  columns: (reach: Reach, table: string) =>
    ask<Column[]>("connection-columns", { ...reach, table }),
  hold: (secrets: Record<string, string>) => ask<null>("hold-secrets", { secrets }),
};
