import { create } from "zustand";
import type { Stored } from "../api";
import type { Edit } from "../model/edits";
import { graphOf, type Graph } from "../model/graph";
import { following } from "../model/references";
import { messageOf } from "../model/words";
import { revise } from "../yaml/revise";
import { known } from "./known";
import { select, tell, useView } from "./view";

const MOST_UNDONE = 200;

/** A file that is open. Its text is the only truth; the graph is read from it. */
export interface Editor {
  path: string;
  text: string;
  /** The text with the settings that were emptied still in it, in case they are typed again. */
  full: string;
  /** What was on disk when the edits began. */
  base: Stored;
  graph?: Graph;
  /** Why there is no graph. */
  flaw?: string;
  past: readonly string[];
  future: readonly string[];
  /** Edits in a row with the same name, such as the keys of one word, are undone as one. */
  lastEdit?: string;
  /** What `full` was before those edits. */
  fullBefore?: string;
}

export const useEditor = create<Editor>(() => editorOf("", { text: "", version: "" }));

function withText(text: string): Pick<Editor, "text" | "full" | "graph" | "flaw"> {
  try {
    return { text, full: text, graph: graphOf(text), flaw: undefined };
  } catch (error) {
    return { text, full: text, graph: undefined, flaw: messageOf(error) };
  }
}

export function editorOf(path: string, base: Stored, text = base.text): Editor {
  return { path, base, ...withText(text), past: [], future: [] };
}

export function isDirty({ text, base }: Pick<Editor, "text" | "base">): boolean {
  return text !== base.text;
}

export function setText(text: string, name?: string, full = text): void {
  const now = useEditor.getState();
  if (now.base.translated) {
    tell("This is a translation of a Hop file. Save it as YAML to edit it.");
  } else if (text !== now.text) {
    const goesOn = name !== undefined && name === now.lastEdit;
    const past = goesOn ? now.past : [...now.past.slice(1 - MOST_UNDONE), now.text];
    const fullBefore = goesOn ? now.fullBefore : now.full;
    useEditor.setState({ ...withText(text), full, fullBefore, past, future: [], lastEdit: name });
  }
}

export function apply(edit: Edit, name?: string): void {
  const { text, full, fullBefore = full, graph, path, lastEdit } = useEditor.getState();
  const typing = name !== undefined;
  // Typing goes through values, such as a number, that must leave no trace in the text.
  const start = { text, full: typing && name === lastEdit ? fullBefore : full };
  try {
    if (graph) {
      const wanted = following(graph.tree.value, edit(graph.tree.value), known());
      const next = revise(start, graph.tree, wanted, { typing, json: path.endsWith(".json") });
      setText(next.text, name, next.full);
    }
  } catch (error) {
    tell(error);
  }
}

export function undo(): void {
  const { past, future, text } = useEditor.getState();
  const earlier = past.at(-1);
  if (earlier !== undefined) {
    useEditor.setState({
      ...withText(earlier),
      past: past.slice(0, -1),
      future: [...future, text],
      lastEdit: undefined,
    });
  }
}

export function redo(): void {
  const { past, future, text } = useEditor.getState();
  const later = future.at(-1);
  if (later !== undefined) {
    useEditor.setState({
      ...withText(later),
      past: [...past, text],
      future: future.slice(0, -1),
      lastEdit: undefined,
    });
  }
}

useEditor.subscribe(({ graph }) => {
  const { steps, link } = useView.getState();
  if (graph && steps.some((name) => !graph.steps.has(name))) {
    select(
      steps.filter((name) => graph.steps.has(name)),
      link,
    );
  }
});
