import type { Known } from "../model/parameters";
import { useTypes } from "./types";

let fieldsOf: Known["fieldsOf"] = () => undefined;

/** The check reads the editor, so it hands its fields over here, where the editor can read them. */
export function knowFields(source: Known["fieldsOf"]): void {
  fieldsOf = source;
}

export function known(): Known {
  return { types: useTypes.getState(), fieldsOf };
}
