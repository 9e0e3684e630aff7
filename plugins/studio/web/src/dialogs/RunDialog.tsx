import { useState } from "react";
import type { Graph } from "../model/graph";
import { useValues } from "../state/draft";
import { start } from "../state/run";
import { attempt } from "../state/view";
import { get, mappingOf, textOf } from "../yaml/value";
import { Dialog } from "./Dialog";

export function RunDialog({ graph }: { graph: Graph }) {
  const [values, setValues] = useState(new Map(Object.entries(useValues.getState().parameters)));
  const submit = () => {
    useValues.setState({
      parameters: Object.fromEntries([...values].filter(([, value]) => value !== "")),
    });
    attempt(start);
  };
  return (
    <Dialog title="Run with parameters" action="Run" onSubmit={submit}>
      {[...mappingOf(get(graph.tree.value, "parameters"))].map(([name, fallback]) => (
        <label className="setting" key={name}>
          <span className="name">
            {name} {fallback === null && <em>required</em>}
          </span>
          <input
            required={fallback === null}
            autoComplete="off"
            spellCheck={false}
            placeholder={textOf(fallback)}
            value={values.get(name) ?? ""}
            onChange={({ target }) => setValues(new Map(values).set(name, target.value))}
          />
        </label>
      ))}
      <p className="quiet">
        An empty box takes the default, and a path starts at the file&apos;s folder. Checks and
        previews use these values too; they are not saved.
      </p>
    </Dialog>
  );
}
