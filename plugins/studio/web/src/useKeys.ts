import { useEffect } from "react";
import { removeSelected } from "./state/commands";
import { save } from "./state/disk";
import { redo, undo, useEditor } from "./state/editor";
import { arrangeAll } from "./state/places";
import { preview } from "./state/preview";
import { requestRun } from "./state/run";
import { ask, attempt, useView } from "./state/view";

interface Shortcut {
  keys: string[];
  does: string;
  run(): void;
}

function focus(selector: string): void {
  const input = document.querySelector<HTMLInputElement>(selector);
  input?.focus();
  input?.select();
}

function onSelected(run: (step: string) => void, transformsOnly = false): () => void {
  return () => {
    const [step] = useView.getState().steps;
    if (
      step !== undefined &&
      !(transformsOnly && useEditor.getState().graph?.kind !== "pipeline")
    ) {
      run(step);
    }
  };
}

export const SHORTCUTS: Shortcut[] = [
  {
    keys: ["/"],
    does: "Search the palette; Enter adds the first match",
    run: () => focus("#palette-search"),
  },
  {
    keys: ["C"],
    does: "Connect the selected box",
    run: onSelected((source) => ask({ about: "connect", source })),
  },
  {
    keys: ["X"],
    does: "Specify its copies",
    run: onSelected((step) => ask({ about: "copies", step }), true),
  },
  { keys: ["P"], does: "Preview its rows", run: onSelected(preview, true) },
  { keys: ["F2"], does: "Rename it", run: () => focus("#step-name") },
  { keys: ["Delete", "Backspace"], does: "Delete what is selected", run: removeSelected },
  { keys: ["L"], does: "Lay out automatically", run: () => attempt(arrangeAll) },
  { keys: ["Ctrl+Z"], does: "Undo", run: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: redo },
  { keys: ["Ctrl+S"], does: "Save", run: () => attempt(save) },
  { keys: ["Ctrl+Enter"], does: "Save and run", run: requestRun },
  { keys: ["?"], does: "Show these keys", run: () => ask({ about: "keys" }) },
];

function onKey(event: KeyboardEvent): void {
  const control = event.ctrlKey || event.metaKey;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const name = control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
  const typing =
    event.target instanceof Element &&
    event.target.matches("input, textarea, select, .inspector *");
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  const { question, mode } = useView.getState();
  if (
    shortcut &&
    !event.altKey &&
    !question &&
    useEditor.getState().path &&
    (control || (!typing && mode === "Canvas"))
  ) {
    event.preventDefault();
    // A name that is being typed counts once its box is left.
    if (event.target instanceof HTMLInputElement && event.target.dataset.deferred) {
      event.target.blur();
    }
    shortcut.run();
  }
}

export function useKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
