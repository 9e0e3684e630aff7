import { create } from "zustand";
import { api } from "../api";
import { typesOf, type Schema, type Types } from "../model/types";

export const useTypes = create<Types>(() => ({ pipeline: new Map(), workflow: new Map() }));

export async function loadTypes(): Promise<void> {
  useTypes.setState(typesOf((await api.schema()) as Schema));
}
