import type { Draft } from "../api";
import { draftIn, listConnections, type Connection } from "../connections/api";
import { all, type Edit } from "../model/edits";
import { useDisk } from "../state/disk";
import { draftOf } from "../state/draft";
import { useEditor } from "../state/editor";
import { printEntry } from "../yaml/print";
import { read } from "../yaml/read";
import { get, listOf, mappingOf, set, textOf, type Value } from "../yaml/value";
import { folderOf, pathFrom } from "./paths";

export type Database = Connection & { draft: Draft };

/** Returns those that the open file can name, and then the others of the studio's folder. */
export async function listDatabases(): Promise<Database[]> {
  const editor = useEditor.getState();
  const isOpen = editor.path && editor.graph && !editor.base.translated;
  const lists = await Promise.all(
    [...(isOpen ? [draftOf(editor)] : []), draftIn("")].map(async (draft) =>
      (await listConnections(draft)).map((connection) => ({ ...connection, draft })),
    ),
  );
  const found = lists.flat().filter(({ type }) => type === "database");
  return found.filter(({ name }, index) => found.findIndex((each) => each.name === name) === index);
}

/** Returns a file with only its connections, and those parameters that have a value. */
export function connectionsOf(draft: Draft): Draft {
  const { value } = read(draft.text);
  const parameters = new Map<string, Value>();
  for (const [name, fallback] of mappingOf(get(value, "parameters"))) {
    const uses = listOf(fallback).flatMap((item) => [...textOf(item).matchAll(/\$\{(\w+)}/g)]);
    const hasDefault = fallback !== null && uses.every(([, used = ""]) => parameters.has(used));
    if (hasDefault || name in draft.parameters) {
      parameters.set(name, hasDefault ? fallback : null);
    }
  }
  const kept: [string, Value | undefined][] = [
    ["parameters", parameters.size > 0 ? parameters : undefined],
    ["connections", get(value, "connections")],
  ];
  const lines = kept.map(([key, part]) =>
    part == null ? "" : `${printEntry(key, part, { json: true, flow: true }, "")}\n`,
  );
  return { ...draft, text: lines.join("") };
}

/** Returns the edit after which a pipeline means the same database by a name as another file. */
export async function shareConnection(name: string, from: Draft, to: Draft): Promise<Edit> {
  const [theirs, own] = await Promise.all([listConnections(from), listConnections(to)]);
  const [meant, known] = [theirs, own].map((list) => list.find((each) => each.name === name));
  if (!meant) {
    throw new Error(`There is no longer a connection ${name}.`);
  } else if (known?.file === meant.file && known.environment === meant.environment) {
    return all();
  } else if (known) {
    throw new Error(`In ${to.path}, ${name} is another connection, from ${known.file}.`);
  } else if (meant.environment || useDisk.getState().files.some((f) => f.path === meant.file)) {
    throw new Error(`${name} belongs to ${meant.file}, so ${to.path} cannot use it.`);
  }
  // A pipeline that names files of connections no longer gets the one beside it unasked.
  const beside = own.filter(
    ({ file, environment }) => !environment && folderOf(file) === folderOf(to.path),
  );
  return (file) => {
    const written = get(file, "connections") ?? (beside[0] && pathFrom(to.path, beside[0].file));
    const path = pathFrom(to.path, meant.file);
    return set(file, ["connections"], written ? [...listOf(written), path] : path);
  };
}
