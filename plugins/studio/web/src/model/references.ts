import { get, isMapping, mappingOf, renameKey, set, type Mapping, type Value } from "../yaml/value";
import { all, mapNames, setKey, stepsOf, type Edit } from "./edits";
import { ERRORS, MAIN, reference, resolve, typeOf } from "./graph";
import { renameParameter, type Known } from "./parameters";

/**
 * Returns a file after an edit, in which whatever refers to a parameter or an output has followed
 * its renaming or removal. Throws an error for the user if a new name cannot be referred to.
 */
export function following(before: Value, after: Value, known: Known): Value {
  const parameters = changesOf(get(before, "parameters"), get(after, "parameters"));
  const outputs = [...stepsOf(after)].flatMap(([step, keys]) => {
    const setting = typeOf(after, keys, known.types)?.outputsFrom;
    return setting
      ? changesOf(get(stepsOf(before), step, "with", setting), get(keys, "with", setting)).map(
          ([from, to]) => redirectOutput(step, from, to),
        )
      : [];
  });
  // What used a removed parameter stays, and the engine points at it.
  const uses = parameters.flatMap(([from, to]) =>
    to === undefined ? [] : renameParameter(from, to, known),
  );
  return all(...outputs, ...uses)(after);
}

/** Returns the keys that a map has lost, each with the new one that stands in its place, if any. */
function changesOf(
  before: Value | undefined,
  after: Value | undefined,
): [from: string, to: string | undefined][] {
  const [old, now]: [Mapping, Mapping] = [mappingOf(before), mappingOf(after)];
  const names = old.size === now.size ? [...now.keys()] : [];
  return [...old.keys()].flatMap((from, index) => {
    const to = names[index];
    return now.has(from) ? [] : [[from, to === undefined || old.has(to) ? undefined : to]];
  });
}

/** Under any other name, an output's hops could not be told from those of another. */
function canNameOutput(name: string): boolean {
  return !["", MAIN, ERRORS].includes(name) && !name.includes(".");
}

/** Changes every mention of an output, or drops it. */
function redirectOutput(source: string, from: string, to: string | undefined): Edit {
  return (file) => {
    const steps = stepsOf(file);
    if (to !== undefined && (!canNameOutput(to) || steps.has(reference(source, to)))) {
      throw new Error(
        canNameOutput(to)
          ? `A transform is called "${reference(source, to)}" already; choose another name.`
          : `An output cannot be called "${to}"; choose a name other than main and errors, with no point.`,
      );
    } else if (!canNameOutput(from)) {
      return file;
    }
    const inHop = (hop: string) => {
      const [step, output] = resolve(hop, steps);
      return step !== source || output !== from ? hop : to && reference(source, to);
    };
    const edits = [...steps].flatMap(([name, keys]) => {
      const hops = get(keys, "from");
      return hops == null ? [] : setKey(name, "from", mapNames(hops, inHop));
    });
    const sends = get(steps, source, "send");
    if (isMapping(sends) && sends.has(from)) {
      const left = to === undefined ? set(sends, [from], undefined) : renameKey(sends, from, to);
      edits.push(setKey(source, "send", left.size > 0 ? left : undefined));
    }
    return all(...edits)(file);
  };
}
