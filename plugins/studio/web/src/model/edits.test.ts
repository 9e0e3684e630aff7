import { expect, test } from "vitest";
import { read } from "../yaml/read";
import { rewrite } from "../yaml/rewrite";
import { connect, disconnect, place, removeStep, renameStep, type Edit } from "./edits";
import { graphOf, link } from "./graph";

const PIPELINE = `transforms:
  a: {type: filter} # first
  a.b: {type: dummy, from: a}
  c: {type: dummy, from: [a.rejected, a.b]}
  d: {type: lookup, from: c}
layout:
  a: [0, 0]
`;

const WORKFLOW = `actions:
  a: {type: pipeline, on-failure: c}
  b: {type: for-each, with: {rows: a}, on-success: end}
  c: {type: log}
`;

function edited(text: string, edit: Edit): string {
  return rewrite(text, edit(read(text).value), false);
}

test("a rename follows hops, outputs and the layout, and spares a name that only looks like an output", () => {
  expect(edited(PIPELINE, renameStep("a", "z"))).toBe(
    PIPELINE.replaceAll(" a:", " z:")
      .replace("from: a", "from: z")
      .replace("a.rejected", "z.rejected"),
  );
});

test("a deleted transform takes its hops along", () => {
  expect(edited(PIPELINE, removeStep("a"))).toBe(`transforms:
  a.b: {type: dummy}
  c: {type: dummy, from: [a.b]}
  d: {type: lookup, from: c}
layout: {}
`);
});

test("a named input turns from into a map", () => {
  const hop = link("a", "", "d", "lookup");
  const connected = edited(PIPELINE, connect(hop));
  expect(connected).toBe(PIPELINE.replace("from: c", "from: {main: c, lookup: a}"));
  expect(graphOf(connected).links).toContainEqual(hop);
  expect(edited(connected, disconnect(hop))).toContain("from: {main: c}");
});

test("a move changes only the layout", () => {
  expect(edited(PIPELINE, place([["a", [10.4, -20]]]))).toBe(
    PIPELINE.replace("[0, 0]", "[10, -20]"),
  );
});

test("a workflow's links are its routes and the file's order", () => {
  expect(graphOf(WORKFLOW).links).toEqual([link("a", "", "b"), link("a", "on-failure", "c")]);
  expect(edited(WORKFLOW, disconnect(link("a", "", "b")))).toContain(
    "on-failure: c, on-success: end",
  );
  expect(edited(WORKFLOW, connect(link("b", "on-success", "c")))).toContain("on-success: c}");
  expect(edited(WORKFLOW, removeStep("b"))).toContain("on-failure: c, on-success: end");
  expect(edited(WORKFLOW, renameStep("a", "list"))).toContain("{rows: list}");
});

test("the workflow's own handler stands outside the file's order, and keeps its place when renamed", () => {
  const file = "on-failure: b\nactions:\n  a: {type: log}\n  b: {type: log}\n  c: {type: log}\n";
  expect(graphOf(file).links).toEqual([link("a", "", "c")]);
  expect(edited(file, renameStep("b", "alert"))).toContain("on-failure: alert");
  expect(edited(file, removeStep("b"))).not.toContain("on-failure");
});

test("parallel branches are drawn outside the file's order, and follow a rename", () => {
  const text = `actions:
  both: {parallel: [a, b]}
  a: {type: log, on-success: a2}
  a2: {type: log}
  b: {type: log}
  after: {type: log}
`;
  expect(
    graphOf(text).links.map(({ source, output, target }) => [source, output, target].join(" ")),
  ).toEqual(["both  after", "both parallel a", "both parallel b", "a on-success a2"]);
  expect(edited(text, renameStep("b", "z"))).toBe(text.replace("b]", "z]").replace("b:", "z:"));
});
