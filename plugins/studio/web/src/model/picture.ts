import type { Plan, PlannedTransform, Point } from "../api";
import { textOf } from "../yaml/value";
import {
  fileOrder,
  ERRORS,
  hopsInto,
  idOf,
  MAIN,
  neverRun,
  reference,
  REJECTS,
  sendOf,
  type Graph,
  type Link,
} from "./graph";

const MOST_COPIES_DRAWN = 12;

export type Mark = "copy" | "balance" | "partition" | "error" | "success" | "failure";

/** A box on the canvas: a step of the file, or one copy in the plan. */
export interface Box {
  id: string;
  /** The transform or action. */
  name: string;
  type: string;
  label: string;
  badge?: string;
  neverRuns?: boolean;
  copy?: number;
  /** Why the planner added it. */
  added?: string;
  at?: Point;
}

export interface Arrow {
  id: string;
  source: string;
  target: string;
  marks: Mark[];
  label: string;
  link?: Link;
}

export interface Picture {
  boxes: Box[];
  arrows: Arrow[];
}

export function isForFailures({ marks }: Arrow): boolean {
  return marks.includes("error") || marks.includes("failure");
}

function hopMarks(output: string, send: string, shared: boolean, partitioned: boolean): Mark[] {
  const marks: Mark[] = output === ERRORS ? ["error"] : [];
  if (shared && output !== REJECTS && (send === "copy" || send === "balance")) {
    marks.push(send);
  }
  return partitioned ? [...marks, "partition"] : marks;
}

function hopLabel(output: string, input: string, place?: number): string {
  return [output === ERRORS ? "" : output, input === MAIN ? "" : input, place ? `#${place}` : ""]
    .filter(Boolean)
    .join(" → ");
}

/** Returns whether a transform takes an input's hops one by one, so that their order counts. */
export function takesInOrder(transform: PlannedTransform | undefined, input: string): boolean {
  return (transform?.inputs.filter(({ name }) => name === input).length ?? 0) > 1;
}

function tally(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  keys.forEach((key) => counts.set(key, (counts.get(key) ?? 0) + 1));
  return counts;
}

function roleOf(action: string, order: string[]): string | undefined {
  return action === order[0] ? "start" : order.includes(action) ? undefined : "on failure";
}

/** Returns the file as it is written. The plan tells which hops the planner partitions. */
export function filePicture(graph: Graph, plan: Plan | undefined): Picture {
  const planned = new Map(plan?.transforms.map((each) => [each.name, each]));
  const readers = tally(graph.links.map(({ source, output }) => reference(source, output)));
  const order = fileOrder(graph.tree.value);
  const unreached = neverRun(graph);
  const boxes = [...graph.steps.values()].map(({ name, type, keys, at }): Box => {
    const copies = textOf(keys.get("copies")) || "1";
    const badge =
      graph.kind === "workflow"
        ? roleOf(name, order)
        : copies === "1"
          ? undefined
          : copies === "auto"
            ? copies
            : `x${copies}`;
    return {
      id: idOf(name),
      name,
      type,
      label: name,
      badge,
      at,
      neverRuns: unreached.includes(name),
    };
  });
  const arrows = graph.links.map((link): Arrow => {
    const ends = { id: link.id, source: idOf(link.source), target: idOf(link.target), link };
    if (graph.kind === "workflow") {
      return {
        ...ends,
        label: "",
        marks: !link.output ? [] : [link.output === "on-failure" ? "failure" : "success"],
      };
    }
    const target = planned.get(link.target);
    const partitioned =
      graph.steps.get(link.target)?.keys.has("partition-by") ||
      (target &&
        target.copies > 1 &&
        target.inputs.some((input) => input.name === link.input && input.partitionedBy));
    const shared = (readers.get(reference(link.source, link.output)) ?? 0) > 1;
    const hops = takesInOrder(target, link.input) ? hopsInto(graph, link.target, link.input) : [];
    const place = hops.length > 1 ? hops.indexOf(reference(link.source, link.output)) + 1 : 0;
    return {
      ...ends,
      label: hopLabel(link.output, link.input, place),
      marks: hopMarks(
        link.output,
        sendOf(graph.steps.get(link.source), link.output),
        shared,
        !!partitioned,
      ),
    };
  });
  return { boxes, arrows };
}

/** Returns the plan as it will run: each copy on its own, with what the planner has added. */
export function planPicture(plan: Plan): Picture {
  const copiesOf = new Map(
    plan.transforms.map(({ name, type, copies, added }) => [
      name,
      Array.from({ length: Math.min(copies, MOST_COPIES_DRAWN) }, (_, copy): Box => {
        const rest = copy === MOST_COPIES_DRAWN - 1 && copies > MOST_COPIES_DRAWN;
        const badge =
          copies === 1 ? undefined : rest ? `${copy + 1}–${copies}` : `${copy + 1}/${copies}`;
        return { id: `${idOf(name)}-${copy}`, name, type, label: name, badge, copy, added };
      }),
    ]),
  );
  const hops = plan.transforms.flatMap((reader) =>
    reader.inputs.flatMap((input) => input.hops.map((hop) => ({ reader, input, hop }))),
  );
  const whole = hops.filter(({ hop }) => hop.copy === undefined);
  const readers = tally(whole.map(({ hop }) => reference(hop.transform, hop.output)));
  const sends = new Map(
    plan.transforms.flatMap(({ name, outputs }) =>
      outputs.map((output) => [reference(name, output.name), output.send]),
    ),
  );
  const arrows = hops.flatMap(({ reader, input, hop }, index) => {
    const sources = (copiesOf.get(hop.transform) ?? []).filter(
      (box) => (hop.copy ?? box.copy) === box.copy,
    );
    const shared = (readers.get(reference(hop.transform, hop.output)) ?? 0) > 1;
    const marks = hopMarks(
      hop.output,
      sends.get(reference(hop.transform, hop.output)) ?? "",
      shared,
      reader.copies > 1 && !!input.partitionedBy,
    );
    return sources.flatMap((source, first) =>
      (copiesOf.get(reader.name) ?? []).map((target): Arrow => ({
        id: `${index}-${source.id}-${target.id}`,
        source: source.id,
        target: target.id,
        marks: first === 0 ? marks : [],
        label: first === 0 && target.copy === 0 ? hopLabel(hop.output, input.name) : "",
      })),
    );
  });
  return { boxes: [...copiesOf.values()].flat(), arrows };
}
