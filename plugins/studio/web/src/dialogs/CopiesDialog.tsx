import { useState } from "react";
import { setCopies } from "../model/edits";
import type { Graph } from "../model/graph";
import { useCheck } from "../state/check";
import { apply } from "../state/editor";
import { textOf } from "../yaml/value";
import { Dialog } from "./Dialog";

export function CopiesDialog({ graph, step }: { graph: Graph; step: string }) {
  const [copies, set] = useState(textOf(graph.steps.get(step)?.keys.get("copies")) || "1");
  const single = useCheck(
    ({ plan }) => plan?.transforms.find(({ name }) => name === step)?.allowsCopies === false,
  );
  return (
    <Dialog
      title={`Copies of ${step}`}
      action="Set copies"
      onSubmit={() => apply(setCopies(step, copies.trim()))}
    >
      <p className="quiet">
        Each copy is a thread. Copies share the rows, and never change the result or its order.
      </p>
      <label className="setting">
        <span className="name">Number of copies</span>
        <input
          required
          pattern="\s*(\d+|auto|\$\{.+\})\s*"
          title="A number, auto, or a parameter"
          value={copies}
          onChange={({ target }) => set(target.value)}
        />
        <small>
          From 1 to 1,024, or <code>auto</code> for as many as help.
        </small>
      </label>
      {single && (
        <p className="problem">
          As it is set up, this transform must see all its rows in one copy.
        </p>
      )}
    </Dialog>
  );
}
