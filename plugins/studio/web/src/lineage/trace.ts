import { useMemo } from "react";
import { create } from "zustand";
import { ask } from "../api/client";
import type { Graph } from "../model/graph";
import { messageOf } from "../model/words";
import { useCheck } from "../state/check";
import { draftOf, onDraftValues } from "../state/draft";
import { useEditor } from "../state/editor";
import { usePicture } from "../state/places";
import { useView } from "../state/view";
import { equal, set } from "../yaml/value";
import { wayOf, type Lineage, type TracedField, type Way } from "./way";

const PAUSE_MS = 250;

/** The field whose way is lit. The graph is asked for only while there is one. */
interface Trace {
  field?: TracedField;
  /** Absent from an edit until the engine has answered about it. */
  answer?: { folder?: string; lineage?: Lineage; failure?: string };
}

export const useTrace = create<Trace>(() => ({}));

let timer: number | undefined;
let asking = Promise.resolve();

/** Asks one question at a time, and keeps only the answer to the latest. */
function askAfter(pause: number): void {
  const isWanted = () => timer === own && useTrace.getState().field;
  const question = async () => {
    if (isWanted()) {
      const answer = await ask<Trace["answer"]>("lineage", draftOf(useEditor.getState())).catch(
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      if (isWanted()) {
        useTrace.setState({ answer });
      }
    }
  };
  clearTimeout(timer);
  const own: number = window.setTimeout(() => (asking = asking.then(question)), pause);
  timer = own;
}

export function trace(field: TracedField): void {
  useTrace.setState({ field });
  useView.setState(({ mode }) => ({ mode: mode === "YAML" ? "Canvas" : mode }));
  if (!useTrace.getState().answer?.lineage) {
    askAfter(0);
  }
}

export function endTrace(): void {
  useTrace.setState({}, true);
}

function askAgain(): void {
  if (useTrace.getState().field) {
    useTrace.setState({ answer: undefined });
    askAfter(PAUSE_MS);
  }
}

function withoutLayout(graph: Graph | undefined) {
  return graph ? set(graph.tree.value, ["layout"], undefined) : null;
}

onDraftValues(askAgain);
// The data on disk may have changed, which only a check notices.
useCheck.subscribe(() => useTrace.getState().answer && askAfter(0));
useEditor.subscribe(({ path, graph }, before) => {
  const { field } = useTrace.getState();
  if (field && (path !== before.path || (graph && !graph.steps.has(field.step)))) {
    endTrace();
  } else if (field && !equal(withoutLayout(graph), withoutLayout(before.graph))) {
    askAgain();
  }
});

/** Returns the way to light up among the boxes that are drawn, if one is known. */
export function useWay(): Way | undefined {
  const { field, answer } = useTrace();
  const boxes = usePicture((picture) => picture.boxes);
  const by = useView(({ mode }) => (mode === "Plan" ? "path" : "step"));
  return useMemo(() => {
    const names = boxes.map(({ name }) => name);
    return field && answer?.lineage && wayOf(answer.lineage, field, names, by);
  }, [field, answer, boxes, by]);
}
