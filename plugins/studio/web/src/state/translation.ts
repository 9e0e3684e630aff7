import { api } from "../api";
import { draftOf } from "./draft";
import { editorOf, useEditor, type Editor } from "./editor";

/** Returns a Hop file's editor with the file's translation, under the page's present values. */
export async function translated(editor: Editor): Promise<Editor> {
  const { yaml, problems } = await api.translate(draftOf(editor));
  const untranslated = problems.join("; ") || undefined;
  return editorOf(editor.path, { ...editor.base, text: yaml, untranslated });
}

/** Brings the open file's translation up to date, if it is a Hop file. Nothing is cached. */
export async function translateAgain(): Promise<void> {
  const before = useEditor.getState();
  if (before.base.translated) {
    const after = await translated(before);
    if (
      useEditor.getState().base === before.base &&
      (after.text !== before.text || after.base.untranslated !== before.base.untranslated)
    ) {
      useEditor.setState(after, true);
    }
  }
}
