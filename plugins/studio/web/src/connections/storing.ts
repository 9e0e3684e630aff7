import { api } from "../api";
import { NOT_FOUND, Refused } from "../api/client";
import { read } from "../yaml/read";
import { rewrite } from "../yaml/rewrite";
import { equal, get, isList, isMapping, listOf, mappingOf, renameKey, set } from "../yaml/value";
import type { Mapping, Value } from "../yaml/value";

/** A map of connections: a whole file, or what an environment has in the project's. */
export interface Home {
  file: string;
  environment?: string;
  inProject: boolean;
}

function pathOf({ inProject, environment = "" }: Home): string[] {
  return inProject ? ["environments", environment, "connections"] : [];
}

function stored(file: string) {
  return api.read(file).catch((error: unknown) => {
    if (error instanceof Refused && error.status === NOT_FOUND) {
      return { text: "", version: "" };
    }
    throw error;
  });
}

function find(connections: Value | undefined, name: string): Value | undefined {
  return listOf(connections)
    .map((item) => get(item, name))
    .find((found) => found !== undefined);
}

export async function readConnection(home: Home, name: string): Promise<Mapping> {
  return mappingOf(find(get(read((await stored(home.file)).text).value, ...pathOf(home)), name));
}

export interface Entry {
  name: string;
  value: Mapping;
}

/** An environment's connections may be a list of maps and files. */
function changed(connections: Value | undefined, from?: Entry, to?: Entry): Value {
  if (connections != null && !isMapping(connections)) {
    const items = isList(connections) ? connections : [connections];
    const at = items.findLastIndex((item) => isMapping(item) && (!from || item.has(from.name)));
    return at < 0
      ? [...items, changed(null, from, to)]
      : items.with(at, changed(items[at], from, to));
  }
  const all = mappingOf(connections);
  return to
    ? set(from ? renameKey(all, from.name, to.name) : all, [to.name], to.value)
    : set(all, [from?.name ?? ""], undefined);
}

/** Adds, changes or removes one connection, and leaves the rest of the file as it is now. */
export async function writeConnection(home: Home, from?: Entry, to?: Entry): Promise<void> {
  const { text, version } = await stored(home.file);
  const file = read(text).value;
  const path = pathOf(home);
  const connections = get(file, ...path);
  if (from && !equal(mappingOf(find(connections, from.name)), from.value)) {
    throw new Error(
      `${from.name} has changed in ${home.file}. Choose Revert to see how it is now.`,
    );
  } else if (to && to.name !== from?.name && find(connections, to.name) !== undefined) {
    throw new Error(`${home.file} has a connection called ${to.name} already.`);
  }
  const next = changed(connections, from, to);
  const whole = path.length > 0 ? set(file, path, next) : next;
  await api.save(home.file, rewrite(text, whole, home.file.endsWith(".json")), version);
}
