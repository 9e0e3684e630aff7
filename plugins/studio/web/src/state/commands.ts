import type { Point } from "../api";
import { addStep, all, connect, disconnect, freeName, removeStep } from "../model/edits";
import { ERRORS, link, readersOf, type Graph } from "../model/graph";
import { titleOf } from "../model/types";
import { fieldsOf, useCheck } from "./check";
import { apply, useEditor } from "./editor";
import { knowFields } from "./known";
import { move, usePicture } from "./places";
import { useTypes } from "./types";
import { ask, select, useView } from "./view";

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

/** Returns a transform's outputs: the main one, those that it is known to have, and the errors. */
export function outputsOf(graph: Graph, name: string): string[] {
  const declared =
    useTypes.getState().pipeline.get(graph.steps.get(name)?.type ?? "")?.outputs ?? [];
  const planned =
    useCheck.getState().plan?.transforms.find((each) => each.name === name)?.outputs ?? [];
  return [...new Set(["", ...declared, ...planned.map((output) => output.name), ERRORS])];
}

export function namedInputsOf(graph: Graph, name: string): string[] {
  return useTypes.getState().pipeline.get(graph.steps.get(name)?.type ?? "")?.inputs ?? [];
}

/** Connects two steps, after asking about whatever is open. */
export function requestLink(source: string, target: string): void {
  const { graph } = useEditor.getState();
  const plain =
    graph?.kind === "pipeline" &&
    outputsOf(graph, source).length === 2 &&
    namedInputsOf(graph, target).length === 0 &&
    readersOf(graph, source, "").length === 0;
  if (plain) {
    apply(connect(link(source, "", target)));
  } else {
    ask({ about: "connect", source, target });
  }
}
