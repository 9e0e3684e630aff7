import { create } from "zustand";
import { api, type Sample } from "../api";
import { messageOf } from "../model/words";
import { draftOf, useEditor } from "./editor";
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

useEditor.subscribe((now, before) => now.path !== before.path && usePreview.setState({}, true));
