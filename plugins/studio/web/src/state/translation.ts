import { api, type Plan } from "../api";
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

/** Moves a Hop file's problems from its own lines to those of the text that the page shows. */
export function asTranslated(plan: Plan, { base, graph }: Editor): Plan {
  if (!base.translated) {
    return plan;
  }
  const steps = [...(graph?.steps.values() ?? [])];
  const problems = plan.problems.map((problem) => {
    const step = steps.find(({ name }) => problem.own && problem.message.startsWith(`${name}: `));
    return step ? { ...problem, line: step.lines[0] } : { ...problem, own: false };
  });
  // It may run, and still have no YAML that could be shown.
  const unshown = base.untranslated && problems.length === 0 ? [base.untranslated] : [];
  return { ...plan, problems, notices: [...plan.notices, ...unshown] };
}
