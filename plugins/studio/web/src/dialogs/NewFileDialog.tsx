import { useState } from "react";
import type { Kind } from "../api";
import { newPathOf } from "../model/fileName";
import { Choices } from "../parts/Choices";
import { createFile } from "../state/disk";
import { Dialog } from "./Dialog";

const KINDS = [
  { value: "pipeline", title: "Pipeline" },
  { value: "workflow", title: "Workflow" },
];

export function NewFileDialog({ kind: first }: { kind: Kind }) {
  const [name, setName] = useState("");
  const [kind, setKind] = useState(first);
  return (
    <Dialog
      title="New file"
      action="Create"
      work={async () =>
        createFile(newPathOf(name), kind === "workflow" ? "actions:\n" : "transforms:\n")
      }
    >
      <label className="setting">
        <span className="name">File name</span>
        <input
          required
          placeholder="orders.yaml"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <Choices
        legend="Kind"
        options={KINDS}
        value={kind}
        onChange={(value) => setKind(value as Kind)}
      />
    </Dialog>
  );
}
