import { expect, test } from "vitest";
import { read } from "../yaml/read";
import { diffLines, hunksOf } from "./diff";
import { newPathOf } from "./fileName";
import { treeRows } from "./fileTree";
import { hasChanged, namedFiles } from "./namedFiles";

function shown(before: string, after: string): string[] {
  return hunksOf(diffLines(before.replaceAll(" ", "\n"), after.replaceAll(" ", "\n")), 1).map(
    (hunk) =>
      hunk.map((line) => (!line.after ? "-" : !line.before ? "+" : "") + line.text).join(" "),
  );
}

test("a diff shows a change of order, and a line that is repeated", () => {
  expect(shown("a b c d", "a c b d")).toEqual(["a -b c +b d"]);
  expect(shown("a b c d e f g", "a a b c d e f")).toEqual(["a +a b", "f -g"]);
  expect(shown("a b", "a b")).toEqual([]);
});

test("a diff holds both texts whole, and keeps as many lines as can be kept", () => {
  const texts = Array.from({ length: 120 }, (_, number) => [...number.toString(3)]);
  const longest = ([x, ...a]: string[], [y, ...b]: string[]): number =>
    !x || !y
      ? 0
      : x === y
        ? 1 + longest(a, b)
        : Math.max(longest([x, ...a], b), longest(a, [y, ...b]));
  const wrong = texts.flatMap((a) =>
    texts.flatMap((b) => {
      const lines = diffLines(a.join("\n"), b.join("\n"));
      const side = (key: "before" | "after") => lines.flatMap((it) => (it[key] ? it.text : []));
      const right =
        `${side("before")} ${side("after")}` === `${a} ${b}` &&
        a.length + b.length - lines.length === longest(a, b);
      return right ? [] : `${a} ${b}`;
    }),
  );
  expect(wrong).toEqual([]);
});

test("the tree has a folder's files first, and parts each name where it starts to differ", () => {
  const paths = ["z.yaml", "in/load_orders_10.yaml", "in/load_orders_9.yaml", "old/a/b.hpl"];
  const rows = treeRows(paths, (folder) => folder !== "old/a/");
  expect(rows.map(({ depth, shared, rest }) => `${depth} ${shared}|${rest}`)).toEqual([
    "0 |z.yaml",
    "0 |in",
    "1 load_orders_|9.yaml",
    "1 load_orders_|10.yaml",
    "0 |old",
    "1 |a",
  ]);
});

test("a typed name gets its ending, and one that cannot be used says why", () => {
  expect([" a ", "./in/a.yml", "A.YAML"].map(newPathOf)).toEqual(["a.yaml", "in/a.yml", "A.yaml"]);
  for (const [name, why] of [
    ["../a", "inside"],
    ["/a", "inside"],
    [" ", "Give the file a name"],
    ["in/", "Give the file a name"],
    ["a\\b", "cannot have \\"],
    [".in/a", "hidden"],
    ["target/a", "does not list"],
    ["millrace", "project's own"],
  ] as const) {
    expect(() => newPathOf(name)).toThrow(why);
  }
});

test("a check depends on the files that its settings and its problems name", () => {
  const { value } = read(`parameters: {A: in, B: out}
transforms:
  a: {with: {file: "\${A}/a.csv", where: x / 2}}
  b: {with: {files: ["\${B}/b.csv", "https://example.com/c"]}}`);
  const message = "read: cannot read sub/my c.csv: no such file or folder";
  expect(
    namedFiles("x/p.yaml", value, { B: "/b" }, [{ file: "q.yaml", line: 1, message, own: false }]),
  ).toEqual([
    "sub/my c.csv",
    "q.yaml",
    "millrace.yaml",
    "../millrace.yaml",
    "in/a.csv",
    "/b/b.csv",
  ]);
});

test("a file counts as changed once it is made or removed, or has stopped growing", () => {
  const changed = (...stamps: [string, string, string]) => {
    const at = (index: 0 | 1 | 2) => new Map([["a.csv", stamps[index]]]);
    return hasChanged(at(0), at(1), at(2));
  };
  expect([changed("", "", "1"), changed("1", "1", ""), changed("1", "2", "2")]).not.toContain(
    false,
  );
  expect([changed("", "", ""), changed("1", "1", "1"), changed("1", "2", "3")]).not.toContain(true);
});
