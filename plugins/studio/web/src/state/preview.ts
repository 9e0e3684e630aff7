import { create } from "zustand";
import { api, type Sample } from "../api";
import { allowConnecting } from "../connections/consent";
import { resolve, type Graph } from "../model/graph";
import { messageOf } from "../model/words";
import { equal, set, type Value } from "../yaml/value";
import { draftOf, isForgotten, learnChoices, useValues } from "./draft";
import { useEditor } from "./editor";
import { unsavedInUse } from "./run";
import { editedConnections } from "./tabs";
import { useView } from "./view";

interface Preview {
  output?: string;
  /** Absent while the rows are on their way. */
  sample?: Sample;
  /** What the rows were made from. */
  source?: { file: Value; values: string; unsaved: readonly string[] };
}

export const usePreview = create<Preview>(() => ({}));

function withoutLayout(graph: Graph | undefined): Value {
  return set(graph?.tree.value, ["layout"], undefined);
}

async function take(output: string, path: string): Promise<Preview> {
  const forgotten = (await learnChoices())?.parameters.find(isForgotten);
  const editor = useEditor.getState();
  if (editor.path !== path) {
    return {};
  }
  const source = {
    file: withoutLayout(editor.graph),
    values: JSON.stringify(useValues.getState()),
    unsaved: [...unsavedInUse(), ...editedConnections().map(({ title }) => title)],
  };
  if (forgotten) {
    const error = `The value of ${forgotten.name} was not kept. Give it again, and preview again.`;
    return { source, sample: { fields: [], rows: [], error } };
  }
  return { source, sample: await api.preview(draftOf(editor), output) };
}

export function preview(output: string): void {
  const { path } = useEditor.getState();
  const asked: Preview = { output };
  allowConnecting(path);
  usePreview.setState(asked, true);
  useView.setState({ tab: "Preview" });
  void take(output, path)
    .catch((error: unknown) => ({ sample: { fields: [], rows: [], error: messageOf(error) } }))
    .then((taken) => usePreview.getState() === asked && usePreview.setState(taken));
}

/** Returns whether the file, or its values, have changed since the preview. */
export function usePreviewIsOld(): boolean {
  const source = usePreview((taken) => taken.source);
  const values = JSON.stringify(useValues());
  const file = withoutLayout(useEditor((editor) => editor.graph));
  return source !== undefined && (source.values !== values || !equal(source.file, file));
}

useEditor.subscribe(({ path, graph }, before) => {
  const { output } = usePreview.getState();
  if (
    output !== undefined &&
    (path !== before.path || (graph && !graph.steps.has(resolve(output, graph.steps)[0])))
  ) {
    usePreview.setState({}, true);
  }
});
