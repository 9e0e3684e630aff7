import { create } from "zustand";
import type { Draft } from "../api";
import { useConsent } from "../connections/consent";
import { get, mappingOf } from "../yaml/value";
import type { Editor } from "./editor";

/** The values for checks, previews and runs. They are not part of a file. */
export const useValues = create<{ parameters: Record<string, string>; environment?: string }>(
  () => ({ parameters: {} }),
);

export function draftOf({ path, text, graph }: Editor): Draft {
  const declared = mappingOf(get(graph?.tree.value, "parameters"));
  const { parameters, environment } = useValues.getState();
  return {
    path,
    text,
    parameters: Object.fromEntries(
      Object.entries(parameters).filter(([name]) => declared.has(name)),
    ),
    environment,
    connect: useConsent.getState().paths.includes(path),
  };
}

/** Calls back when anything but the file's text changes what `draftOf` gives. */
export function onDraftValues(listener: () => void): void {
  useValues.subscribe(listener);
  useConsent.subscribe(listener);
}
