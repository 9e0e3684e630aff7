import { createContext } from "react";
import type { Field } from "../api";
import type { Shape } from "../model/types";
import type { Value } from "../yaml/value";

/** The fields that come into the transform whose form is shown. */
export const IncomingFields = createContext<readonly Field[]>([]);

/** The id of the list that offers them. */
export const FIELD_LIST = "incoming-fields";

export interface EditorProps<S extends Shape = Shape> {
  shape: S;
  value: Value | undefined;
  /** Takes undefined for a value that is left out. Keys typed into one box are undone as one. */
  onChange(value: Value | undefined, typedIn?: string): void;
  label: string;
  placeholder?: string;
  /** The names in the setting `fields` beside it, which head a table. */
  columns?: readonly string[];
  offersFields: boolean;
}
