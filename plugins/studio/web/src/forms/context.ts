import { createContext } from "react";
import type { Field } from "../api";
import type { Shape } from "../model/types";
import type { Value } from "../yaml/value";

/** The fields that come into the transform whose form is shown, by the inputs that have a hop. */
export const IncomingFields = createContext<ReadonlyMap<string, readonly Field[]>>(new Map());

/** Whether a named connection can stand for the secrets in the form. */
export const TakesConnection = createContext(false);

/** What a box suggests. */
export interface Offer {
  /** The id of the list. */
  list: string;
  /** What the suggestions are, such as "left field", where the box has to say so. */
  title?: string;
}

export interface EditorProps<S extends Shape = Shape> {
  shape: S;
  value: Value | undefined;
  /** Takes undefined for a value that is left out. Keys typed into one box are undone as one. */
  onChange(value: Value | undefined, typedIn?: string): void;
  label: string;
  placeholder?: string;
  /** The names in the setting `fields` beside it, which head a table. */
  columns?: readonly string[];
  /** In a table, `null` is null and not text. */
  isCell?: boolean;
  /** Present for a value in a map that may hold secrets. */
  entry?: { name: string; isSecret: boolean };
  offer?: Offer;
  /** For the names in a map. */
  namesOffer?: Offer;
}
