import { Plug } from "lucide-react";
import type { Plan } from "../api";
import { useCheck } from "../state/check";
import { useEditor } from "../state/editor";
import { allowConnecting, useConsent } from "./consent";
import "./connections.css";

/** How the engine starts the notice for a server that it has been kept from. */
const WAITING = "Waiting for a connection to ";

function awaitedBy(plan: Plan | undefined): string[] {
  return (plan?.notices ?? [])
    .filter((notice) => notice.startsWith(WAITING))
    .map((notice) => notice.slice(WAITING.length));
}

// One server may come to light only when another has answered, so this goes on until none is left.
useCheck.subscribe(({ plan }, before) => {
  const { path } = useEditor.getState();
  if (plan && plan !== before.plan && useConsent.getState().wanted === path) {
    const servers = awaitedBy(plan);
    if (servers.length > 0) {
      allowConnecting(path, servers);
    } else {
      useConsent.setState({ wanted: undefined });
    }
  }
});

export function ConnectBanner() {
  const path = useEditor((editor) => editor.path);
  const servers = awaitedBy(useCheck((check) => check.plan));
  const isWanted = useConsent(({ wanted }) => wanted === path);
  if (servers.length === 0 || isWanted) {
    return null;
  }
  return (
    <div className="banner connect" role="status">
      <Plug size={15} />
      <span>
        Fields and checks wait for a connection to{" "}
        {servers.map((server) => (
          <code key={server}>{server}</code>
        ))}
      </span>
      <button onClick={() => allowConnecting(path, servers)}>Connect</button>
    </div>
  );
}
