import { create } from "zustand";
import { editorOf, isDirty, useEditor, type Editor } from "./editor";
import { tell } from "./view";

/** The files with unsaved edits: open, set aside, or from before the page was reloaded. */
export const useUnsaved = create<{ paths: readonly string[] }>(() => ({ paths: [] }));

let folder = "";

/** The browser has one store for each port, and other folders may be served on it in turn. */
export function storeKey(kind: string, name = ""): string {
  return `${kind}:${folder}:${name}`;
}

export function recoverFolder(id: string): void {
  folder = id;
  const prefix = storeKey("draft");
  useUnsaved.setState({
    paths: Object.keys(sessionStorage).flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    ),
  });
}

/** Returns the unsaved edits to a file from before the page was reloaded. */
export function recover(path: string): Editor | undefined {
  const kept = sessionStorage.getItem(storeKey("draft", path));
  const draft = kept === null ? undefined : (JSON.parse(kept) as Pick<Editor, "text" | "base">);
  return draft && editorOf(path, draft.base, draft.text);
}

/** Keeps a file's unsaved edits through a reload, or forgets them once there are none. */
export function keep({ path, text, base }: Editor): void {
  const dirty = isDirty({ text, base });
  const { paths } = useUnsaved.getState();
  if (dirty !== paths.includes(path)) {
    useUnsaved.setState({ paths: dirty ? [...paths, path] : paths.filter((it) => it !== path) });
  }
  try {
    if (dirty) {
      sessionStorage.setItem(storeKey("draft", path), JSON.stringify({ text, base }));
    } else {
      sessionStorage.removeItem(storeKey("draft", path));
    }
  } catch {
    tell("The browser has no room to keep these edits through a reload. Save them soon.");
  }
}

useEditor.subscribe(keep);
