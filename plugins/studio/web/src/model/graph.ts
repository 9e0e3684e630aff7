import { isMap } from "yaml";
import type { Kind, Point } from "../api";
import { keyOf, read, type Tree } from "../yaml/read";
import { get, isMapping, listOf, mappingOf, textOf, type Mapping, type Value } from "../yaml/value";
import type { StepType, Types } from "./types";

export const MAIN = "main";
export const ERRORS = "errors";
export const REJECTS = "rejects";
export const END = "end";
export const ROUTES = ["on-success", "on-failure"] as const;
export const PARALLEL = "parallel";
/** The keys of an action that name other actions. */
export const LEADS = [PARALLEL, ...ROUTES] as const;

/** A transform or an action. */
export interface Step {
  name: string;
  type: string;
  keys: Mapping;
  at?: Point;
  lines: readonly [first: number, last: number];
}

/** A hop, or a route between actions. */
export interface Link {
  id: string;
  source: string;
  target: string;
  /** A transform's output, empty for the main one; or an action's route, empty for file order. */
  output: string;
  input: string;
}

export interface Graph {
  kind: Kind;
  tree: Tree;
  steps: ReadonlyMap<string, Step>;
  links: readonly Link[];
}

export function kindOf(file: Value): Kind {
  return mappingOf(file).has("actions") && !mappingOf(file).has("transforms")
    ? "workflow"
    : "pipeline";
}

export function stepsKey(file: Value): string {
  return kindOf(file) === "workflow" ? "actions" : "transforms";
}

/** Returns the type of the step that has some keys. */
export function typeOf(file: Value, keys: Value | undefined, types: Types): StepType | undefined {
  return types[kindOf(file)].get(textOf(get(keys, "type")));
}

/** Returns the steps' names, without the workflow's own handlers and the actions of branches. */
export function fileOrder(file: Value): string[] {
  const steps = mappingOf(get(file, stepsKey(file)));
  const named = (step: string, key: string) => listOf(get(steps, step, key)).map(textOf);
  const inBranches = new Set([...steps.keys()].flatMap((name) => named(name, PARALLEL)));
  for (const name of inBranches) {
    ROUTES.flatMap((route) => named(name, route)).forEach((next) => inBranches.add(next));
  }
  const handlers = listOf(get(file, "on-failure")).map(textOf);
  return [...steps.keys()].filter((name) => !handlers.includes(name) && !inBranches.has(name));
}

/** Returns how a `from` names an output. */
export function reference(source: string, output: string): string {
  return output ? `${source}.${output}` : source;
}

/** Returns what a name in a `from` means. A transform that really has the name wins. */
export function resolve(
  hop: string,
  steps: ReadonlyMap<string, unknown>,
): [source: string, output: string] {
  const dot = hop.lastIndexOf(".");
  return steps.has(hop) || dot < 1 ? [hop, ""] : [hop.slice(0, dot), hop.slice(dot + 1)];
}

export function inputsOf(from: Value | undefined): Map<string, string[]> {
  const named: Mapping = isMapping(from) ? from : new Map(from == null ? [] : [[MAIN, from]]);
  return new Map([...named].map(([input, hops]) => [input, listOf(hops).map(textOf)]));
}

export function link(source: string, output: string, target: string, input = MAIN): Link {
  return {
    id: idOf(JSON.stringify([source, output, target, input])),
    source,
    output,
    target,
    input,
  };
}

/** Returns a name in a form that is safe in a CSS selector, where React Flow puts it. */
export function idOf(name: string): string {
  return name.replace(/[^a-z0-9]/gi, (character) => `_${character.charCodeAt(0)}_`) || "_";
}

/** Throws an error for the user if the text is not YAML. */
export function graphOf(text: string): Graph {
  const tree = read(text);
  const kind = kindOf(tree.value);
  const lines = linesOf(tree);
  const steps = new Map<string, Step>();
  for (const [name, keys] of mappingOf(get(tree.value, stepsKey(tree.value)))) {
    const [x = NaN, y = NaN] = listOf(get(tree.value, "layout", name)).map((n) =>
      Number(textOf(n)),
    );
    steps.set(name, {
      name,
      type: get(keys, PARALLEL) == null ? textOf(get(keys, "type")) : PARALLEL,
      keys: mappingOf(keys),
      at: Number.isFinite(x + y) ? [x, y] : undefined,
      lines: lines.get(name) ?? [0, 0],
    });
  }
  const links = (kind === "workflow" ? routes(steps, fileOrder(tree.value)) : hops(steps)).filter(
    ({ source, target }) => steps.has(source) && steps.has(target),
  );
  return { kind, tree, steps, links: [...new Map(links.map((each) => [each.id, each])).values()] };
}

function hops(steps: ReadonlyMap<string, Step>): Link[] {
  return [...steps.values()].flatMap((step) =>
    [...inputsOf(step.keys.get("from"))].flatMap(([input, names]) =>
      names.map((hop) => link(...resolve(hop, steps), step.name, input)),
    ),
  );
}

function routes(steps: ReadonlyMap<string, Step>, order: string[]): Link[] {
  return [...steps.values()].flatMap(({ name, keys }) => {
    const after = order.indexOf(name) + 1;
    const next = after > 0 && keys.get("on-success") == null ? order.slice(after, after + 1) : [];
    return [
      ...next.map((target) => link(name, "", target)),
      ...LEADS.flatMap((route) =>
        listOf(keys.get(route)).map((to) => link(name, route, textOf(to))),
      ),
    ];
  });
}

function linesOf(tree: Tree): Map<string, [number, number]> {
  const key = stepsKey(tree.value);
  const steps = isMap(tree.root) && tree.root.items.find((pair) => keyOf(pair.key) === key)?.value;
  return new Map(
    (isMap(steps) ? steps.items : []).map(({ key: name, value }) => [
      keyOf(name),
      [tree.lineAt(name.range[0]), tree.lineAt((value ?? name).range[1] - 1)],
    ]),
  );
}

/** Returns the hops that share one output's rows. A reader of rejects gets them all. */
export function readersOf(graph: Graph, source: string, output: string): Link[] {
  return graph.links.filter(
    (each) => each.source === source && each.output === output && output !== REJECTS,
  );
}

export function sendOf(step: Step | undefined, output: string): string {
  const send = step?.keys.get("send");
  return textOf(isMapping(send) ? send.get(output || MAIN) : send) || "distribute";
}

/** Returns the names that a transform's input reads, in their order. */
export function hopsInto(graph: Graph, target: string, input: string): string[] {
  return inputsOf(graph.steps.get(target)?.keys.get("from")).get(input) ?? [];
}

/** Returns whether a name in a `from` is no transform's, so that there is no hop to draw. */
export function isDangling(graph: Graph, hop: string): boolean {
  const [source, output] = resolve(hop, graph.steps);
  const isWildcard = source === "*" && (output === ERRORS || output === REJECTS);
  return !graph.steps.has(source) && !isWildcard && !hop.includes("${");
}

/** Returns whether some links lead from one step to another. */
export function leadsTo(links: readonly Link[], start: string, end: string): boolean {
  const reached = new Set([start]);
  for (const name of reached) {
    links.forEach(({ source, target }) => source === name && reached.add(target));
  }
  return reached.has(end);
}

/** Returns the actions that no route from the start, or from the workflow's handlers, leads to. */
export function neverRun({ kind, tree, steps, links }: Graph): string[] {
  if (kind !== "workflow") {
    return [];
  }
  const order = fileOrder(tree.value);
  const reached = new Set([...steps.keys()].filter((name) => order.indexOf(name) < 1));
  for (const name of reached) {
    links.forEach(({ source, target }) => source === name && reached.add(target));
  }
  return order.filter((name) => !reached.has(name));
}
