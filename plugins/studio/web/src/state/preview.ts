import { create } from "zustand";
import { api, type Sample } from "../api";
import { resolve } from "../model/graph";
import { messageOf } from "../model/words";
import { draftOf } from "./draft";
import { useEditor } from "./editor";
import { useView } from "./view";

interface Preview {
  output?: string;
  /** Absent while the rows are on their way. */
  sample?: Sample;
}

export const usePreview = create<Preview>(() => ({}));

export function preview(output: string): void {
  const asked: Preview = { output };
  usePreview.setState(asked, true);
  useView.setState({ tab: "Preview" });
  void api
    .preview(draftOf(useEditor.getState()), output)
    .catch((error: unknown): Sample => ({ fields: [], rows: [], error: messageOf(error) }))
    .then((sample) => usePreview.getState() === asked && usePreview.setState({ sample }));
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
