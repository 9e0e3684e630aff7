import { NEW, useConnections, type Form } from "../connections/state";
import { storeKey, useUnsaved } from "./unsaved";

/** The files and the connections that have unsaved edits in one tab. */
export interface Edits {
  paths: readonly string[];
  connections: readonly string[];
}

/** Returns the connections with unsaved edits, each with its key and the words for it. */
export function editedConnections(): { key: string; form: Form; title: string }[] {
  const { forms, all } = useConnections.getState();
  return [...forms]
    .filter(([, form]) => form.isEdited)
    .map(([key, form]) => {
      const name = all?.find((each) => each.key === key)?.name ?? form.name.trim();
      const { environment } = form.home;
      const words = [key === NEW && "new", "connection", name, environment && `of ${environment}`];
      return { key, form, title: `the ${words.filter(Boolean).join(" ")}` };
    });
}

function editsHere(): Edits | undefined {
  const { paths } = useUnsaved.getState();
  const connections = editedConnections().map(({ title }) => title);
  return paths.length + connections.length > 0 ? { paths, connections } : undefined;
}

const tab = crypto.randomUUID();
let announced: string | undefined;
let withdraw = () => {};

/** A lock's name tells the other tabs, since the browser lets go of it however this one ends. */
function announce(): void {
  const edits = editsHere();
  const name = edits && storeKey("edits", JSON.stringify({ tab, ...edits }));
  if (name !== announced) {
    announced = name;
    withdraw();
    if (name) {
      const withdrawn = new Promise<void>((resolve) => (withdraw = resolve));
      void navigator.locks.request(name, { mode: "shared" }, () => withdrawn);
    }
  }
}

export async function editsInOtherTabs(): Promise<Edits[]> {
  const prefix = storeKey("edits");
  const { held = [] } = await navigator.locks.query();
  return held
    .flatMap(({ name }) => (name?.startsWith(prefix) ? name.slice(prefix.length) : []))
    .map((json) => JSON.parse(json) as Edits & { tab: string })
    .filter((edits) => edits.tab !== tab);
}

useUnsaved.subscribe(announce);
useConnections.subscribe(announce);

addEventListener("beforeunload", (event) => {
  if (editsHere()) {
    event.preventDefault();
  }
});
