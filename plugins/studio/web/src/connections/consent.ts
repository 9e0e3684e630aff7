import { create } from "zustand";
import { ask } from "../api/client";
import { attempt } from "../state/view";

interface Consent {
  /** The files whose databases and servers the user has asked to reach. */
  paths: readonly string[];
  /** A file that may reach whatever its next check waits for. */
  wanted?: string;
}

export const useConsent = create<Consent>(() => ({ paths: [] }));

/**
 * Lets a file's checks reach some servers, or else those that it names now. If it comes to name
 * another, the user is asked again.
 */
export function allowConnecting(path: string, servers?: readonly string[]): void {
  useConsent.setState(({ paths, wanted }) => ({
    paths: paths.includes(path) ? paths : [...paths, path],
    wanted: servers ? wanted : path,
  }));
  attempt(() => ask("allow-servers", { path, servers: servers ?? [] }).then(checkAgain));
}

/** For when the engine has been given something that the open file may need. */
export function checkAgain(): void {
  useConsent.setState({});
}
