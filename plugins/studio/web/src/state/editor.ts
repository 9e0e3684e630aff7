import { create } from "zustand";
import type { Stored } from "../api";
import type { Edit } from "../model/edits";
import { graphOf, type Graph } from "../model/graph";
import { following } from "../model/references";
import { messageOf } from "../model/words";
import { read } from "../yaml/read";
import { rewrite } from "../yaml/rewrite";
import { inOrderOf } from "../yaml/value";
import { known } from "./known";
import { select, tell, useView } from "./view";

const MOST_UNDONE = 200;

/** A file that is open. Its text is the only truth; the graph is read from it. */
export interface Editor {
  path: string;
  text: string;
  /** What was on disk when the edits began. */
  base: Stored;
  graph?: Graph;
  /** Why there is no graph. */
  flaw?: string;
  past: readonly string[];
  future: readonly string[];
  /** Edits in a row with the same name, such as the keys of one word, are undone as one. */
  lastEdit?: string;
}

export const useEditor = create<Editor>(() => editorOf("", { text: "", version: "" }));

function withText(text: string): Pick<Editor, "text" | "graph" | "flaw"> {
  try {
    return { text, graph: graphOf(text), flaw: undefined };
  } catch (error) {
    return { text, graph: undefined, flaw: messageOf(error) };
  }
}

export function editorOf(path: string, base: Stored, text = base.text): Editor {
  return { path, base, ...withText(text), past: [], future: [] };
}

export function isDirty({ text, base }: Pick<Editor, "text" | "base">): boolean {
  return text !== base.text;
}

export function setText(text: string, name?: string): void {
  const now = useEditor.getState();
  if (now.base.translated) {
    tell("This is a translation of a Hop file. Save it as YAML to edit it.");
  } else if (text !== now.text) {
    const goesOn = name !== undefined && name === now.lastEdit;
    const past = goesOn ? now.past : [...now.past.slice(1 - MOST_UNDONE), now.text];
    useEditor.setState({ ...withText(text), past, future: [], lastEdit: name });
  }
}

export function apply(edit: Edit, name?: string): void {
  const { text, graph, path, past, lastEdit } = useEditor.getState();
  // Typing goes through values, such as none at all, that must leave no trace in the text.
  const start = name !== undefined && name === lastEdit ? past.at(-1) : undefined;
  try {
    if (graph) {
      const tree = start === undefined ? graph.tree : read(start);
      const wanted = following(graph.tree.value, edit(graph.tree.value), known());
      setText(
        rewrite(
          start ?? text,
          start === undefined ? wanted : inOrderOf(tree.value, wanted),
          path.endsWith(".json"),
          tree,
        ),
        name,
      );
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
