/** A number or a boolean, kept as it was written, so that 12.50 stays 12.50. */
export class Plain {
  constructor(readonly source: string) {}
}

export type Mapping = ReadonlyMap<string, Value>;
export type Value = null | string | Plain | readonly Value[] | Mapping;

const NUMBER_OR_BOOLEAN = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$/;

export function isMapping(value: Value | undefined): value is Mapping {
  return value instanceof Map;
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isSingle(value: Value | undefined): value is null | undefined | string | Plain {
  return !isMapping(value) && !isList(value);
}

export function mappingOf(value: Value | undefined): Mapping {
  return isMapping(value) ? value : new Map();
}

/** Where a list is expected, a single item will do. */
export function listOf(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : value == null ? [] : [value];
}

export function textOf(value: Value | undefined): string {
  return typeof value === "string" ? value : value instanceof Plain ? value.source : "";
}

/** Returns what some typed text means in YAML, short of null. */
export function typed(text: string): Value {
  return NUMBER_OR_BOOLEAN.test(text) ? new Plain(text) : text;
}

export function get(value: Value | undefined, ...path: string[]): Value | undefined {
  return path.reduce<Value | undefined>((at, key) => mappingOf(at).get(key), value);
}

/** Returns a map with one value changed or, given undefined, removed. */
export function set(
  value: Value | undefined,
  path: readonly string[],
  to: Value | undefined,
): Mapping {
  const [key = "", ...rest] = path;
  const changed = new Map(mappingOf(value));
  const inner = rest.length === 0 ? to : set(changed.get(key), rest, to);
  if (inner === undefined || (to === undefined && !changed.has(key))) {
    changed.delete(key);
  } else {
    changed.set(key, inner);
  }
  return changed;
}

export function renameKey(map: Mapping, from: string, to: string): Mapping {
  return new Map([...map].map(([key, value]) => [key === from ? to : key, value]));
}

/** Returns a value whose maps have their keys in another's order, wherever that has them all. */
export function inOrderOf(model: Value | undefined, value: Value): Value {
  if (isMapping(value) && isMapping(model)) {
    const shared = [...model.keys()].filter((key) => value.has(key));
    return new Map(
      (shared.length === value.size ? shared : [...value.keys()]).map((key) => [
        key,
        inOrderOf(model.get(key), value.get(key) ?? null),
      ]),
    );
  }
  return isList(value) && isList(model)
    ? value.map((item, index) => inOrderOf(model[index], item))
    : value;
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) {
    return true;
  } else if (isMapping(a) && isMapping(b)) {
    return equal([...a], [...b]);
  } else if (isList(a) && isList(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index] ?? null));
  }
  return a instanceof Plain && b instanceof Plain && a.source === b.source;
}
