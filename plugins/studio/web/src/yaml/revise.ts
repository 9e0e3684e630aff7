import { read, type Tree } from "./read";
import { rewrite } from "./rewrite";
import { equal, inOrderOf, isList, isMapping, isSingle, mappingOf, type Value } from "./value";

/** A file's text, and the same with the settings that were emptied still in it. */
export interface Revision {
  text: string;
  full: string;
}

/** Changes both, so that a setting that is typed again has its comments, place and quotes. */
export function revise(
  { text, full }: Revision,
  tree: Tree,
  wanted: Value,
  { typing, json }: { typing: boolean; json: boolean },
): Revision {
  const fullTree = full === text ? tree : read(full);
  const fuller = withEmptied(fullTree.value, tree.value, wanted, typing);
  const shown = inOrderOf(fuller, wanted);
  const next = rewrite(full, fuller, json, fullTree);
  return { full: next, text: equal(fuller, shown) ? next : rewrite(next, shown, json) };
}

/**
 * Returns the next value with the emptied settings put back, each in its old place. One that is
 * filled in again returns to that place too.
 *
 * @param full the value from before they were emptied
 * @param now the value without them
 * @param typing whether what goes in this edit is emptied, and not removed for good
 */
function withEmptied(full: Value, now: Value | undefined, next: Value, typing: boolean): Value {
  if (isMapping(full) && isMapping(next)) {
    const shown = mappingOf(now);
    const keys = [...next.keys()].filter((key) => shown.has(key) || !full.has(key));
    let at = 0;
    for (const key of full.keys()) {
      if (!shown.has(key) || (typing && !next.has(key))) {
        keys.splice(at++, 0, key);
      } else {
        at = keys.indexOf(key) + 1 || at;
      }
    }
    return new Map(
      keys.map((key) => {
        const [old = null, item] = [full.get(key), next.get(key)];
        return [key, item === undefined ? old : withEmptied(old, shown.get(key), item, typing)];
      }),
    );
  } else if (isList(full) && isList(now) && isList(next) && full.length === next.length) {
    return next.map((item, at) => withEmptied(full[at] ?? null, now[at], item, typing));
  }
  return next === null && isSingle(full) && (typing || now === null) ? full : next;
}
