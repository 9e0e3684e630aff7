import { create } from "zustand";

const KEYS = ["job", "file", "status", "period", "skip", "run"] as const;

/** What the page shows. It is kept in the query, since the editor's file is in the hash. */
export type Address = Partial<Record<(typeof KEYS)[number], string>>;

const MARK = "runs";

function read(): Address {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? undefined]));
}

export const useAddress = create<Address>(read);

addEventListener("popstate", () => useAddress.setState(read()));

export function isAtRuns(): boolean {
  return new URLSearchParams(location.search).has(MARK);
}

export function hrefOf(change: Address): string {
  const given = Object.entries({ ...useAddress.getState(), ...change }).filter(([, text]) => text);
  const query = new URLSearchParams(given).toString();
  return `?${MARK}${query && "&"}${query}`;
}

export function go(change: Address): void {
  history.pushState(null, "", hrefOf(change));
  useAddress.setState(read());
}

export function filter(change: Address): void {
  go({ ...change, skip: "" });
}
