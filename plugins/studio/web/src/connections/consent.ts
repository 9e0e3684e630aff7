import { create } from "zustand";

/** The files whose databases and servers the user has asked to reach. */
export const useConsent = create<{ paths: readonly string[] }>(() => ({ paths: [] }));

export function allowConnecting(path: string): void {
  useConsent.setState(({ paths }) => (paths.includes(path) ? {} : { paths: [...paths, path] }));
}
