import { api, type Chosen, type Parameter } from "../api";
import { storeKey } from "./unsaved";

/** All that the user has chosen for a file, also for parameters that it has lost. */
export interface Given extends Chosen {
  /** Those that were given a value which has not been kept. They must not just take the default. */
  forgotten: readonly string[];
}

/** By path. Secrets are only here, so a reload forgets them. */
const chosen = new Map<string, Given>();
/** The values that the engine has called secrets. It says nothing while a file cannot be read. */
const secrets = new Set<string>();

export function givenFor(path: string): Given {
  return chosen.get(path) ?? { parameters: {}, forgotten: [] };
}

/** The studio remembers the harmless values, and the browser the names of all. */
export async function recall(path: string): Promise<void> {
  if (!chosen.has(path)) {
    const { parameters, environment } = await api.recall(path);
    const names = JSON.parse(localStorage.getItem(storeKey("given", path)) ?? "[]") as string[];
    const forgotten = names.filter((name) => !Object.hasOwn(parameters, name));
    chosen.set(path, { parameters, environment: environment ?? undefined, forgotten });
  }
}

export function give(path: string, values: Partial<Given>): void {
  const given = { ...givenFor(path), ...values };
  const names = new Set([...Object.keys(given.parameters), ...given.forgotten]);
  chosen.set(path, given);
  localStorage.setItem(storeKey("given", path), JSON.stringify([...names]));
}

export function noteSecrets(values: Chosen["parameters"], judged: readonly Parameter[]): void {
  Object.entries(values)
    .filter(([name]) => judged.some((each) => each.name === name && each.secret))
    .forEach(([, value]) => secrets.add(value));
}

/**
 * Moves a value to a parameter's new name. A secret is asked for again, since under that name it
 * might be shown and stored. It waits under the old one, in case the change is undone.
 */
export function followName(path: string, from: string, to: string): void {
  const { parameters, forgotten } = givenFor(path);
  const others = forgotten.filter((name) => name !== from);
  const { [from]: value = "", ...rest } = parameters;
  const hasValue = Object.hasOwn(parameters, from);
  if (hasValue && !secrets.has(value)) {
    give(path, { parameters: { ...rest, [to]: value }, forgotten: others });
  } else if (hasValue || forgotten.includes(from)) {
    give(path, { forgotten: [...others, to] });
  }
}
