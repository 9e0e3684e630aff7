import type { Setting, Shape } from "../model/types";
import { isList, listOf, mappingOf, set, type Mapping, type Value } from "../yaml/value";

/** Returns the shape of a cell, if this is a list of lists. */
export function cellOf(shape: Shape): Shape | undefined {
  return shape.form === "list" && shape.item.form === "list" ? shape.item.item : undefined;
}

/** Returns the names that head the tables among some settings. */
export function columnsOf(values: Value | undefined): string[] {
  return [...mappingOf(mappingOf(values).get("fields")).keys()];
}

/** Returns changed settings in whose tables each value is still under its field. */
export function withCellsMoved(
  settings: readonly Setting[],
  before: Value | undefined,
  after: Mapping,
): Mapping {
  const [olds, nows] = [columnsOf(before), columnsOf(after)];
  const onlyRenamed =
    olds.length === nows.length &&
    nows.every((name, at) => name === olds[at] || !olds.includes(name));
  const moved = (row: readonly Value[]) => {
    const spare = row.slice(olds.length);
    const cells = nows.map((name) =>
      olds.includes(name) ? row[olds.indexOf(name)] : spare.shift(),
    );
    return [...cells.map((cell) => cell ?? null), ...spare];
  };
  return settings.reduce((values, { name, shape }) => {
    const rows = values.get(name);
    return onlyRenamed || !cellOf(shape) || !isList(rows)
      ? values
      : set(values, [name], nows.length > 0 ? rows.map(listOf).map(moved) : undefined);
  }, after);
}
