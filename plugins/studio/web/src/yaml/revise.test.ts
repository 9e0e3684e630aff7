import { expect, test } from "vitest";
import { read } from "./read";
import { revise } from "./revise";
import { set, typed, type Value } from "./value";

const FILE = `a:
  with:
    # Agreed with sales.
    file: 'a.csv' # not b
    fields:
      total: | # net
        1 + 2
  from: b
b: {type: "limit", rows: 5}
`;

/** Each step is a path, what is put there, and whether that is by a button and not by typing. */
function after(...steps: [string, Value | undefined, boolean?][]): string {
  let revision = { text: FILE, full: FILE };
  for (const [path, to, clicked] of steps) {
    const tree = read(revision.text);
    const wanted = set(tree.value, path.split(" "), to);
    revision = revise(revision, tree, wanted, { typing: !clicked, json: false });
  }
  return revision.text;
}

test("an emptied setting leaves the text", () => {
  expect(after(["b type", undefined])).toBe(FILE.replace('type: "limit", ', ""));
});

test("typed again after other edits, it has its place, comments and quotes", () => {
  expect(
    after(
      ["a with file", undefined],
      ["b type", undefined],
      ["a with fields total", null],
      ["b rows", typed("7"), true],
      ["a with file", "it's.csv"],
      ["a with fields total", "3 + 4\n"],
      ["b type", "sort"],
    ),
  ).toBe(
    FILE.replace("a.csv", "it''s.csv")
      .replace("1 + 2", "3 + 4")
      .replace('"limit", rows: 5', '"sort", rows: 7'),
  );
});

test("so it has when all that stood around it went too", () => {
  expect(after(["a with", undefined], ["a with file", "a.csv"])).toBe(
    FILE.replace(/ {4}fields[^]*2\n/, ""),
  );
});

test("what is removed for good does not come back", () => {
  expect(after(["a", undefined, true], ["a with file", "x", true])).toBe(
    'b: {type: "limit", rows: 5}\na:\n  with:\n    file: x\n',
  );
});
