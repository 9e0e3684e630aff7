import type { Column, Narrower } from "./api";

/** Returns a column's figures once the values that do not fit a type are read as null. */
export function withMisfitsNull(
  column: Column,
  { misfits, examples }: Narrower,
  nullWords: readonly string[],
): Column {
  const seen = new Set([...examples, ...column.commonest].map(({ value }) => value));
  const isEachSeen = examples.reduce((sum, { count }) => sum + count, 0) === misfits;
  return {
    ...column,
    nulls: column.nulls + misfits,
    distinct: {
      count:
        column.distinct.count -
        (isEachSeen ? examples.length : nullWords.filter((word) => seen.has(word)).length),
      exact: column.distinct.exact && isEachSeen,
    },
    commonest: column.commonest.filter(({ value }) => !nullWords.includes(value)),
  };
}
