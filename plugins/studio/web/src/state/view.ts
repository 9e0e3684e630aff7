import { create } from "zustand";
import type { Kind, Stored } from "../api";
import type { Link } from "../model/graph";
import { messageOf } from "../model/words";

export type Question =
  | { about: "connect"; source: string; target?: string }
  | { about: "copies"; step: string }
  | { about: "run" }
  | { about: "new-file"; kind: Kind }
  | { about: "yaml-name"; name: string; why: string }
  | { about: "conflict"; disk: Stored | undefined }
  | { about: "keys" };

export type Tab = "Metrics" | "Problems" | "Preview" | "Output";

/** What the user is looking at. None of it is part of a file. */
interface View {
  page: "Editor" | "Connections" | "Runs";
  mode: "Canvas" | "Plan" | "YAML";
  tab: Tab;
  dark: boolean;
  steps: readonly string[];
  link?: Link;
  question?: Question;
  notice?: string;
}

const theme = localStorage.getItem("theme");

export const useView = create<View>(() => ({
  page: "Editor",
  mode: "Canvas",
  tab: "Metrics",
  dark: theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches,
  steps: [],
}));

export function select(steps: readonly string[], link?: Link): void {
  useView.setState({ steps, link });
}

export function ask(question: Question | undefined): void {
  useView.setState({ question });
}

export function toggleTheme(): void {
  const dark = !useView.getState().dark;
  localStorage.setItem("theme", dark ? "dark" : "light");
  useView.setState({ dark });
}

export function tell(error: unknown): void {
  useView.setState({ notice: messageOf(error) });
}

/** Starts some work, whose failure is shown to the user. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(tell);
}
