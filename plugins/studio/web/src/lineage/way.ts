/** The graph that `explain --format json` prints; see docs/lineage.md. */
export interface Lineage {
  datasets: { name: string; database?: string; direction: "read" | "written" }[];
  nodes: LineageNode[];
  edges: LineageEdge[];
}

export interface LineageNode {
  id: number;
  kind: "field" | "column" | "rows" | "any" | "hidden";
  step: string;
  path: string;
  output?: string;
  dataset?: number;
  name?: string;
  reason?: string;
}

interface LineageEdge {
  from: number;
  to: number;
  kind: "copy" | "derived" | "rows";
  certain: boolean;
}

export interface TracedField {
  step: string;
  output: string;
  name: string;
}

/** Whether each thing is on the way for certain, or only perhaps. */
export type Certainties<T> = Map<T, boolean>;

/** What becomes of a field at one box. */
export interface Stop {
  /** What it, or what it is made from or into, is called there. */
  names: Certainties<string>;
  choosesRows: boolean;
  hidden: boolean;
}

export interface Way {
  stops: ReadonlyMap<string, Stop>;
  /** Returns whether the way takes a hop for certain, or nothing if it does not take it. */
  takes(source: string, target: string, output?: string): boolean | undefined;
  /** The columns of each file or table where it starts, or the fields of a step that makes them. */
  sources: ReadonlyMap<string, Certainties<string>>;
  targets: ReadonlyMap<string, Certainties<string>>;
  /** Each step that cannot be seen through, and why. */
  hidden: string[];
}

function note<T>(all: Certainties<T>, key: T, certain: boolean): void {
  all.set(key, certain || all.get(key) === true);
}

function entry<K, V>(map: Map<K, V>, key: K, fresh: V): V {
  const value = map.get(key) ?? fresh;
  map.set(key, value);
  return value;
}

/** Returns the nodes and edges that values pass from some nodes on, in one direction. */
function walk(starts: number[], edges: LineageEdge[], near: "from" | "to", far: "from" | "to") {
  const leaving = new Map<number, LineageEdge[]>();
  edges.forEach((edge) => entry(leaving, edge[near], []).push(edge));
  const nodes: Certainties<number> = new Map(starts.map((id) => [id, true]));
  const taken: Certainties<LineageEdge> = new Map();
  const queue = [...starts];
  for (const id of queue) {
    for (const edge of leaving.get(id) ?? []) {
      const certain = edge.certain && nodes.get(id) === true;
      note(taken, edge, certain);
      if (!nodes.has(edge[far]) || (certain && !nodes.get(edge[far]))) {
        nodes.set(edge[far], certain);
        queue.push(edge[far]);
      }
    }
  }
  return { nodes, taken };
}

/**
 * Returns a field's way, or nothing if the graph has no such field.
 *
 * @param boxes the names of all that are drawn
 * @param by what a box stands for: a step of the file, or one of the plan
 */
export function wayOf(
  { nodes, edges, datasets }: Lineage,
  field: TracedField,
  boxes: readonly string[],
  by: "step" | "path",
): Way | undefined {
  const start = nodes.find(
    ({ kind, path, output = "", name }) =>
      kind === "field" && path === field.step && output === field.output && name === field.name,
  );
  if (!start) {
    return undefined;
  }
  const values = edges.filter(({ kind }) => kind !== "rows");
  const before = walk([start.id], values, "to", "from");
  // An output fills its columns from the fields that it gets, and not from those that it passes on.
  const got = new Set(values.filter(({ to }) => to === start.id).map(({ from }) => from));
  const written = values
    .filter(({ from, to }) => got.has(from) && nodes[to]?.kind === "column")
    .map(({ to }) => to)
    .filter((id) => nodes[id]?.path === start.path && !start.output);
  const after = walk([start.id, ...written], values, "from", "to");

  const stops = new Map<string, Stop>();
  const stopAt = (box: string) =>
    entry(stops, box, { names: new Map(), choosesRows: false, hidden: false });
  const sources = new Map<string, Certainties<string>>();
  const targets = new Map<string, Certainties<string>>();
  const hidden = new Set<LineageNode>();
  const fed = new Set(values.map(({ to }) => to));
  for (const node of nodes.filter(({ id }) => before.nodes.has(id) || after.nodes.has(id))) {
    const certain = !!(before.nodes.get(node.id) || after.nodes.get(node.id));
    const stop = stopAt(node[by]);
    const data = datasets[node.dataset ?? -1];
    if (node.kind === "hidden") {
      stop.hidden = true;
      hidden.add(node);
    } else if (data) {
      const place = data.database ? `${data.name} in ${data.database}` : data.name;
      const ends = data.direction === "read" ? sources : targets;
      note(entry(ends, place, new Map()), node.name ?? "any column", certain);
    } else if (!fed.has(node.id)) {
      note(entry(sources, `made by ${node.path}`, new Map()), node.name ?? "", certain);
    }
    if (node.name !== undefined) {
      note(stop.names, node.name, certain);
    }
  }

  // A key or a condition gives no value, but the step that looks at it is not beside the way.
  const choices = edges
    .filter(({ kind, from, certain }) => kind === "rows" && certain && after.nodes.has(from))
    .map((edge) => [edge, after.nodes.get(edge.from) === true] as const);
  choices.forEach(([{ to }]) => (stopAt(nodes[to]?.[by] ?? "").choosesRows = true));
  const hops: Certainties<string> = new Map();
  for (const [edge, certain] of [...before.taken, ...after.taken, ...choices]) {
    const [from, to] = [nodes[edge.from], nodes[edge.to]];
    note(hops, JSON.stringify([from?.[by], to?.[by], from?.output ?? ""]), certain);
    note(hops, JSON.stringify([from?.[by], to?.[by], null]), certain);
  }

  // All that cannot be planned is one hidden node, at the first such step.
  const planned = nodes.filter(({ kind }) => kind === "rows");
  const paths = new Set(planned.map(({ path }) => path));
  const known = new Set(planned.filter((node) => node[by] === node.path).map(({ path }) => path));
  const isLost = [...hidden].some(({ path }) => !paths.has(path));
  const unplanned = new Set(isLost ? boxes.filter((box) => !known.has(box)) : []);
  unplanned.forEach((box) => (stopAt(box).hidden = true));
  const gives = (source: string, output: string | undefined) =>
    unplanned.has(source) ||
    [...after.nodes.keys()].some(
      (id) => nodes[id]?.path === source && (nodes[id].output ?? "") === output,
    );

  return {
    stops,
    takes: (source, target, output) =>
      hops.get(JSON.stringify([source, target, output ?? null])) ??
      (unplanned.has(target) && gives(source, output) ? false : undefined),
    sources,
    targets,
    hidden: [...new Set([...hidden].map(({ path, reason }) => `${path} ${reason}`))],
  };
}

/** Returns some names, with those that are not certain last. */
export function listed(names: Certainties<string>): string {
  const those = (certain: boolean) =>
    [...names.keys()].filter((name) => names.get(name) === certain).join(", ");
  return [those(true), those(false) && `perhaps ${those(false)}`].filter(Boolean).join("; ");
}

/** Returns whether the way passes a box for certain, or nothing if it does not pass it. */
export function isCertain(stop: Stop | undefined): boolean | undefined {
  return stop && (stop.choosesRows || [...stop.names.values()].includes(true));
}

/** Returns the class of a box or a hop while a way is shown. */
export function lightOf(certain: boolean | undefined): string {
  return certain === undefined ? "dimmed" : certain ? "lit" : "perhaps";
}
