import { expect, test } from "vitest";
import { rewrite } from "../yaml/rewrite";
import { addStep, type Edit } from "./edits";
import { graphOf, isDangling, link, neverRun, type Graph } from "./graph";
import { addRoute, setSend } from "./wiring";
import { forDrawing } from "./words";

function edited(text: string, edit: (graph: Graph) => Edit): string {
  const graph = graphOf(text);
  return rewrite(text, edit(graph)(graph.tree.value), false);
}

function routesOf(text: string): string[] {
  return graphOf(text).links.map(
    ({ source, output, target }) => `${source} ${output || "then"} ${target}`,
  );
}

test("send stays one word until two outputs that are shared differ", () => {
  const file = (keys: string, more = "") =>
    `transforms:\n  s: {type: x${keys}}\n  a: {from: [s, s.errors]}\n  b: {from: [s${more}]}\n`;
  const sent = (text: string, send: string) =>
    edited(text, (graph) => setSend(graph, "s", "", send));
  const both = (keys: string) => file(keys, ", s.errors");
  expect(sent(file(", send: copy"), "balance")).toBe(file(", send: balance"));
  expect(sent(both(", send: copy"), "copy")).toBe(both(", send: copy"));
  expect(sent(both(", send: copy"), "balance")).toBe(both(", send: {errors: copy, main: balance}"));
  expect(sent(both(""), "copy")).toBe(both(", send: {main: copy}"));
});

const ACTIONS = "actions:\n  a: {type: log}\n  b: {type: log}\n  c: {type: log}\n";

function handled(source: string, handler: string): string {
  return edited(ACTIONS, (graph) => addRoute(graph, link(source, "on-failure", handler)));
}

test("the file's order goes round a handler, which does not lead back into it", () => {
  expect(routesOf(handled("a", "c"))).toEqual(["a then b", "a on-failure c"]);
  expect(routesOf(handled("a", "b"))).toEqual(["a on-success c", "a on-failure b"]);
});

test("a failure that leads back makes a loop, and leaves the order alone", () => {
  expect(routesOf(handled("c", "b"))).toEqual(["a then b", "b then c", "c on-failure b"]);
});

test.each(["b", "c", undefined])(
  "an action added after %s runs last, and not into a handler",
  (after) => {
    const file = edited(handled("a", "c"), () => addStep("d", "log", after));
    expect(routesOf(file)).toEqual(["a then b", "a on-failure c", "b then d"]);
  },
);

test("an action never runs if only actions that never run lead to it", () => {
  const file = ACTIONS.replace("log", "log, on-success: end");
  expect(neverRun(graphOf(file))).toEqual(["b", "c"]);
  expect(neverRun(graphOf(`on-failure: b\n${file}`))).toEqual(["c"]);
  expect(neverRun(graphOf(handled("a", "c")))).toEqual([]);
});

test("a wildcard or a parameter is no mistyped name", () => {
  const graph = graphOf("transforms: {a: {type: x}}");
  const hops = ["a", "a.b", "*.errors", "*.rejects", "${FROM}", "b", "b.errors"];
  expect(hops.filter((hop) => isDangling(graph, hop))).toEqual(["b", "b.errors"]);
});

test("advice about send is worded for the canvas, in both its forms", () => {
  const notices = ['add "send: copy".', 'add "big: copy" under send.'];
  expect(forDrawing({ problems: [], transforms: [], fields: {}, notices }).notices).toEqual(
    notices.map(() => "click one of their hops and choose Copy."),
  );
});
