import { useEffect } from "react";
import { BOXES } from "./forms/ItemButtons";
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
  /** A selector for where the focus must be. Without one, a plain key works outside any form. */
  within?: string;
  run(): void;
}

const FORMS = "input, textarea, select, .inspector *";
const CANVAS = ".canvas, .canvas *";
/** Elsewhere, as in a search, a box undoes its own typing. */
const UNDOABLE = ":not(input, textarea), .inspector *, .yaml *";

/** The canvas hands the focus on to what is selected. */
export function focusSelected(): void {
  document.querySelector<HTMLElement>(".canvas, .yaml textarea")?.focus({ preventScroll: true });
}

function focusSettings(): void {
  const form = document.querySelector(".inspector");
  const first = `:is(section, fieldset) :is(${BOXES}, .add):not([type=radio]:not(:checked))`;
  (
    form?.querySelector<HTMLElement>(first) ?? form?.querySelector<HTMLElement>("input, button")
  )?.focus();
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
    keys: ["Enter"],
    does: "Go to the settings of what is selected",
    within: ".react-flow__node, .react-flow__edge",
    run: focusSettings,
  },
  { keys: ["Escape"], does: "Go back from them", within: ".inspector *", run: focusSelected },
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
  {
    keys: ["Delete", "Backspace"],
    does: "Delete what is selected",
    within: CANVAS,
    run: removeSelected,
  },
  { keys: ["L"], does: "Lay out automatically", run: () => attempt(arrangeAll) },
  { keys: ["Ctrl+Z"], does: "Undo", within: UNDOABLE, run: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", within: UNDOABLE, run: redo },
  { keys: ["Ctrl+S"], does: "Save", run: () => attempt(save) },
  { keys: ["Ctrl+Enter"], does: "Save and run", run: requestRun },
  { keys: ["?"], does: "Show these keys", run: () => ask({ about: "keys" }) },
];

function onKey(event: KeyboardEvent): void {
  const control = event.ctrlKey || event.metaKey;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const name = control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  const { page, mode } = useView.getState();
  const { target } = event;
  if (
    !shortcut ||
    !(target instanceof Element) ||
    event.altKey ||
    event.isComposing ||
    page !== "Editor" ||
    !useEditor.getState().path ||
    document.querySelector("dialog[open]") ||
    target.closest("dialog")
  ) {
    return;
  }
  const inPlace = shortcut.within
    ? target.matches(shortcut.within)
    : control || !target.matches(FORMS);
  if (inPlace && (control || mode === "Canvas" || name === "Escape" || name === "Enter")) {
    event.preventDefault();
    // A name that is being typed counts once its box is left.
    if (target instanceof HTMLInputElement && target.dataset.deferred) {
      target.blur();
      target.focus();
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
