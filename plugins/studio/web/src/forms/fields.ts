import type { Field } from "../api";
import type { Setting } from "../model/types";

/** Returns the fields that all of some inputs have or, given none by name, that any has. */
export function fieldsIn(
  incoming: ReadonlyMap<string, readonly Field[]>,
  inputs?: readonly string[],
): Field[] {
  const lists = inputs?.map((input) => incoming.get(input) ?? []);
  const all = (lists ?? [...incoming.values()]).flat();
  return [...new Map(all.map((field) => [field.name, field])).values()].filter(
    ({ name }) => lists?.every((list) => list.some((field) => field.name === name)) ?? true,
  );
}

/** Where a setting does not declare it, its own words tell whether it names fields. */
export function namesFields({ name, description }: Setting): boolean {
  return /field|^(by|keys?)$|-by$/.test(name) || /\bfields?\b/i.test(description);
}
