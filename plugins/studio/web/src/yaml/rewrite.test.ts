import { describe, expect, test } from "vitest";
import { read } from "./read";
import { rewrite } from "./rewrite";
import { equal, isList, isMapping, Plain, renameKey, set, typed, type Value } from "./value";

const FILE = `# At the top.
parameters:
  DAY:    # required
transforms:
  # About read.
  read: {type: csv-input,   with: {file: 'a.csv'}}  # trailing

  sum:
    type: group
    from: read
    with:
      by:
        - a   # first
        - field: b
          descending: true
      price: 12.50
      sql: |
        select 1
        from t

# At the end.
`;

function change(text: string, path: string[], to: Value | undefined, json = false): string {
  return rewrite(text, set(read(text).value, path, to), json);
}

describe("an edit touches only its own characters", () => {
  const cases: [string, Value | undefined, string, string][] = [
    ["transforms read with file", "b c.csv", "'a.csv'", "'b c.csv'"],
    ["transforms read copies", typed("4"), "'a.csv'}}", "'a.csv'}, copies: 4}"],
    ["transforms read type", undefined, "type: csv-input,   ", ""],
    ["transforms read with", undefined, ",   with: {file: 'a.csv'}", ""],
    ["transforms read type", "${IN}", "csv-input", '"${IN}"'],
    ["transforms sum from", ["read", "more"], "from: read", "from: [read, more]"],
    ["transforms sum from", undefined, "    from: read\n", ""],
    ["transforms sum send", "copy", "from t\n", "from t\n    send: copy\n"],
    [
      "transforms sum with sql",
      "select 2",
      "|\n        select 1\n        from t",
      "|-\n        select 2",
    ],
    ["transforms sum with price", "a\nb", "12.50", "|-\n        a\n        b"],
    ["transforms sum with price", "007", "12.50", '"007"'],
    ["transforms sum with by", ["a"], "        - field: b\n          descending: true\n", ""],
    ["parameters DAY", "Monday", "DAY:", "DAY: Monday"],
    ["layout read", [typed("1"), typed("2")], "from t\n", "from t\nlayout:\n  read: [1, 2]\n"],
  ];
  test.each(cases)("%s", (path, to, before, after) => {
    const expected = FILE.replace(before, () => after);
    expect(change(FILE, path.split(" "), to)).toBe(expected);
    expect(change(FILE.replaceAll("\n", "\r\n"), path.split(" "), to)).toBe(
      expected.replaceAll("\n", "\r\n"),
    );
  });
});

test("comments stay with what they are about", () => {
  expect(
    change("a:\n    sql: | # careful\n        one\n        two\n", ["a", "sql"], "one\n2 \n"),
  ).toBe("a:\n    sql: | # careful\n        one\n        2 \n");
  expect(
    change(
      "by:\n  - a: 1 # first\n    b: x\n  - c # second\n",
      ["by"],
      [
        "c",
        new Map([
          ["a", typed("1")],
          ["b", "x"],
        ]),
      ],
    ),
  ).toBe("by:\n  - c # second\n  - a: 1 # first\n    b: x\n");
  expect(change("m: {\n  a: x, # about a\n  b: y # about b\n  }\n", ["m", "b"], undefined)).toBe(
    "m: {\n  a: x, # about a\n  }\n",
  );
});

test("JSON stays JSON", () => {
  const text = '{\n  "transforms": {\n    "a": {"type": "dummy"}\n  }\n}\n';
  expect(JSON.parse(change(text, ["transforms", "b", "from"], "a", true))).toEqual({
    transforms: { a: { type: "dummy" }, b: { from: "a" } },
  });
});

test("an edit to an anchored value leaves what its aliases hold", () => {
  const text = "a: &same {x: 1}\nb: *same\n";
  expect(change(text, ["b", "x"], "y")).toBe("a: &same {x: 1}\nb:\n  x: y\n");
  expect(() => change(text, ["a", "x"], "y")).toThrow("alias");
});

test("a file of nested aliases is refused", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  expect(() => read(["a0: &a0 x", ...levels].join("\n"))).toThrow("2,000,000");
});

test("any run of edits gives the wanted value, and keeps the outer comments", () => {
  let seed = 1;
  const random = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
  const texts = [
    "",
    " a",
    "a: b",
    "#",
    "- x",
    "x\n",
    "a\n\n b\n",
    "é😀",
    "null",
    "1e3",
    "a,b",
    "\t",
    "'",
  ];
  const fresh = (): Value =>
    [null, new Plain("1.50"), ["p", "q"], [new Map([["k", "v"]])], new Map([["k", "v"]]), ...texts][
      random(18)
    ];
  function mutate(value: Value, top = false): Value {
    const kind = random(top ? 3 : 8);
    if (isMapping(value) && value.size > 0 && kind < 7) {
      const [key, item] = [...value][random(value.size)];
      const name = `${texts[random(texts.length)]}${random(1e6)}`;
      return kind === 0
        ? set(value, [name], fresh())
        : kind === 3
          ? set(value, [key], undefined)
          : kind === 4
            ? renameKey(value, key, name)
            : set(value, [key], mutate(item));
    } else if (isList(value) && kind < 7) {
      return value.toSpliced(random(value.length + 1), random(2), ...(kind < 4 ? [fresh()] : []));
    }
    return fresh();
  }
  for (let round = 0; round < 100; round++) {
    let text = FILE;
    for (let edit = 0; edit < 8; edit++) {
      const wanted = mutate(read(text).value, true);
      text = rewrite(text, wanted, false);
      expect(equal(read(text).value, wanted)).toBe(true);
    }
    expect(text).toMatch(/^# At the top[^]*# At the end.\n$/);
  }
});
