import type { Point } from "../api";
import { addStep, all, connect, disconnect, freeName, removeStep } from "../model/edits";
import {
  ERRORS,
  hopsInto,
  isDangling,
  leadsTo,
  link,
  MAIN,
  readersOf,
  typeOf,
  type Graph,
} from "../model/graph";
import { titleOf, type StepType } from "../model/types";
import { get, mappingOf } from "../yaml/value";
import { fieldsOf, useCheck } from "./check";
import { apply, useEditor } from "./editor";
import { knowFields } from "./known";
import { move, usePicture } from "./places";
import { useTypes } from "./types";
import { ask, select, tell, useView } from "./view";

const STEP_RIGHT = 200;
const STEP_DOWN = 130;

knowFields((source, output) => fieldsOf(useCheck.getState().plan, source, output));

/** Returns a free place to the right of the selected box, or else of the last. */
function nextPlace(): Point {
  const { boxes } = usePicture.getState();
  const [selected] = useView.getState().steps;
  const from = (boxes.find(({ name }) => name === selected) ?? boxes.at(-1))?.at;
  const x = from ? from[0] + STEP_RIGHT : 0;
  let y = from?.[1] ?? 0;
  while (
    boxes.some(
      ({ at }) => at && Math.abs(at[0] - x) < STEP_RIGHT / 2 && Math.abs(at[1] - y) < STEP_DOWN / 2,
    )
  ) {
    y += STEP_DOWN;
  }
  return [x, y];
}

export function add(type: string, at?: Point): void {
  useView.setState({ mode: "Canvas" });
  const name = freeName(titleOf(type), useEditor.getState().graph?.steps ?? new Map());
  const after =
    useEditor.getState().graph?.kind === "workflow" ? useView.getState().steps[0] : undefined;
  apply(all(addStep(name, type, after), move([[name, at ?? nextPlace()]])));
  select([name]);
}

export function removeSelected(): void {
  const { steps, link: selected } = useView.getState();
  apply(all(...steps.map(removeStep), ...(selected ? [disconnect(selected)] : [])));
  select([]);
}

function typeOfStep(graph: Graph, name: string): StepType | undefined {
  return typeOf(graph.tree.value, graph.steps.get(name)?.keys, useTypes.getState());
}

/** Returns a transform's outputs: the main one, those that it is known to have, and the errors. */
export function outputsOf(graph: Graph, name: string): string[] {
  const type = typeOfStep(graph, name);
  const planned = useCheck.getState().plan?.transforms.find((each) => each.name === name);
  const further = type?.outputsFrom
    ? [...mappingOf(get(graph.steps.get(name)?.keys, "with", type.outputsFrom)).keys()]
    : (planned?.outputs.map((output) => output.name) ?? []);
  return [...new Set(["", ...(type?.outputs ?? []), ...further, ERRORS])];
}

export function namedInputsOf(graph: Graph, name: string): string[] {
  return typeOfStep(graph, name)?.inputs ?? [];
}

/** Returns why no link can be drawn from one step to another, or nothing if one can. */
export function linkRefusal(graph: Graph, source: string, target: string): string | undefined {
  if (source === target) {
    return `${source} cannot be connected to itself.`;
  } else if (graph.kind === "workflow") {
    return undefined;
  } else if (typeOfStep(graph, target)?.source) {
    return `${target} is a source and reads no rows. Draw the hop from it, not to it.`;
  }
  return leadsTo(graph.links, target, source)
    ? `Rows already flow from ${target} to ${source}, and cannot flow back.`
    : undefined;
}

/** Connects two steps, after asking about whatever is open. */
export function requestLink(source: string, target: string): void {
  const { graph } = useEditor.getState();
  const refusal = graph && linkRefusal(graph, source, target);
  const plain =
    graph?.kind === "pipeline" &&
    outputsOf(graph, source).length === 2 &&
    !typeOfStep(graph, source)?.outputsFrom &&
    namedInputsOf(graph, target).length === 0 &&
    readersOf(graph, source, "").length === 0 &&
    !hopsInto(graph, target, MAIN).some((hop) => isDangling(graph, hop));
  if (refusal) {
    tell(refusal);
  } else if (plain) {
    apply(connect(link(source, "", target)));
  } else {
    ask({ about: "connect", source, target });
  }
}
