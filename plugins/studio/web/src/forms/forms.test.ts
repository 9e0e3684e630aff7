import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Setting } from "../model/types";
import { printInline } from "../yaml/print";
import { read } from "../yaml/read";
import { mappingOf, set } from "../yaml/value";
import { withCellsMoved } from "./columns";
import { KEYWORDS, mention } from "./mention";

const PARSER =
  "../../../../libraries/expressions/src/main/java/dev/millrace/libraries/expressions/Primaries.java";

test("the words that are quoted are those that the engine reads in place of a field", () => {
  const source = readFileSync(new URL(PARSER, import.meta.url), "utf8");
  const places = source.match(/KEYWORDS =[^;]*;|\bword\.is\("\w+"\)/g)?.join() ?? "";
  expect(new Set(places.match(/(?<=")\w+(?=")/g))).toEqual(KEYWORDS);
});

test.each([
  ["größe", undefined, "größe"],
  ["Case", undefined, '"Case"'],
  ['m² "net"', undefined, '"m² ""net"""'],
  ["${A}", undefined, '"$${A}"'],
  ["case", "sql", ":case"],
  ["unit price", "sql", ':"unit price"'],
  ['a"b', "sql", undefined],
  ['a"b', "java", 'field("a\\"b")'],
  ["a", "lisp", undefined],
])("the field %s in %s is %s", (name, language, code) => {
  expect(mention(name, language)).toBe(code);
});

test.each([
  ["{b: text, a: text}", "[[2, 1], [null, 3], [5, 4, 6]]"],
  ["{b: text}", "[[2], [null], [5, 6]]"],
  ["{a: text, b: text, c: text}", "[[1, 2, null], [3, null, null], [4, 5, 6]]"],
  ["{x: text, b: integer}", "[[1, 2], [3], [4, 5, 6]]"],
  ["{}", "null"],
])("a table's values follow its fields to %s", (fields, rows) => {
  const shape = { form: "list", item: { form: "list", item: { form: "text", kind: "text" } } };
  const before = read("{fields: {a: text, b: text}, rows: [[1, 2], [3], [4, 5, 6]]}").value;
  const after = set(before, ["fields"], mappingOf(read(fields).value));
  const moved = withCellsMoved([{ name: "rows", shape } as Setting], before, after);
  expect(printInline(moved.get("rows") ?? null, { json: false, flow: true })).toBe(rows);
});
