import { editorOf, isDirty, useEditor, type Editor } from "./editor";
import { tell } from "./view";

const DRAFT = "draft:";

/** Returns the unsaved edits to a file from before the page was reloaded. */
export function recover(path: string): Editor | undefined {
  const kept = sessionStorage.getItem(DRAFT + path);
  const draft = kept === null ? undefined : (JSON.parse(kept) as Pick<Editor, "text" | "base">);
  return draft && editorOf(path, draft.base, draft.text);
}

export function unsavedPaths(): string[] {
  return Object.keys(sessionStorage).flatMap((key) =>
    key.startsWith(DRAFT) ? key.slice(DRAFT.length) : [],
  );
}

useEditor.subscribe(({ path, text, base }) => {
  try {
    if (isDirty({ text, base })) {
      sessionStorage.setItem(DRAFT + path, JSON.stringify({ text, base }));
    } else {
      sessionStorage.removeItem(DRAFT + path);
    }
  } catch {
    tell("The browser has no room to keep these edits through a reload. Save them soon.");
  }
});

addEventListener("beforeunload", (event) => {
  if (isDirty(useEditor.getState()) || unsavedPaths().length > 0) {
    event.preventDefault();
  }
});
