import type { Problem } from "../api";
import { get, isList, isMapping, textOf, type Value } from "../yaml/value";

const MOST_NAMES = 500;
const PATH_KEY = /(^|-)(file|folder|path)s?$/;
const IN_A_PROBLEM =
  /(?:cannot (?:read|write in|write) (.+?): |(?:no file matches|there is no (?:file|folder)) ([^;]+))/;

function pathsIn(value: Value, key = ""): string[] {
  if (isMapping(value)) {
    return [...value].flatMap(([name, inner]) => pathsIn(inner, name));
  } else if (isList(value)) {
    return value.flatMap((item) => pathsIn(item, key));
  }
  return typeof value === "string" && PATH_KEY.test(key) ? [value] : [];
}

/** Returns the files of this machine on which a check depends, as far as the page can tell. */
export function namedFiles(
  path: string,
  file: Value,
  parameters: Record<string, string>,
  problems: readonly Problem[],
): string[] {
  const given = new Map(Object.entries(parameters));
  const filled = (text: string) =>
    text.replace(
      /\$\{([^}]*)\}/g,
      (_, name: string) => given.get(name) ?? textOf(get(file, "parameters", name)),
    );
  const told = problems.flatMap(({ message, file: place, own }) => [
    ...(IN_A_PROBLEM.exec(message)?.slice(1) ?? []),
    own ? "" : place,
  ]);
  const projects = path.split("/").map((_, depth) => `${"../".repeat(depth)}millrace.yaml`);
  return [...new Set([...told, ...projects, ...pathsIn(file).map(filled)])]
    .filter((name) => name && !name.includes("://"))
    .slice(0, MOST_NAMES);
}

/** A stamp for each file, which is empty for one that is not there. */
export type Stamps = ReadonlyMap<string, string>;

/** A file that is still being written counts only once it rests, so it is not read over and over. */
export function hasChanged(atCheck: Stamps, atLastLook: Stamps, now: Stamps): boolean {
  return [...now].some(([name, stamp]) => {
    const checked = atCheck.get(name) ?? "";
    return stamp !== checked && (!stamp || !checked || stamp === atLastLook.get(name));
  });
}
