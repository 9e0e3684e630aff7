import { Eye, Trash2 } from "lucide-react";
import { all, connect, disconnect, setKey } from "../model/edits";
import {
  link as linkOf,
  readersOf,
  reference,
  ROUTES,
  sendOf,
  type Graph,
  type Link,
} from "../model/graph";
import { SENDS } from "../model/words";
import { Choices } from "../parts/Choices";
import { fieldsOf, useCheck } from "../state/check";
import { namedInputsOf, outputsOf, removeSelected } from "../state/commands";
import { apply } from "../state/editor";
import { preview } from "../state/preview";
import { select } from "../state/view";
import { FieldTable } from "./FieldTable";

export function LinkInspector({ graph, link }: { graph: Graph; link: Link }) {
  const fields = fieldsOf(
    useCheck((check) => check.plan),
    link.source,
    link.output,
  );
  const isHop = graph.kind === "pipeline";
  const inputs = isHop ? namedInputsOf(graph, link.target) : [];
  const change = (output: string, input: string) => {
    const other = linkOf(link.source, output, link.target, input);
    apply(all(disconnect(link), connect(other)));
    select([], other);
  };
  return (
    <>
      <header>
        <h2>
          {link.source} → {link.target}
        </h2>
      </header>
      {!isHop && !link.output && (
        <p className="quiet">It runs next because it stands next in the file.</p>
      )}
      <Choices
        legend={isHop ? "Output" : "Route"}
        options={(isHop ? outputsOf(graph, link.source) : ROUTES).map((value) => ({
          value,
          title: value || "main",
        }))}
        value={isHop ? link.output : link.output || "on-success"}
        onChange={(output) => change(output, link.input)}
      />
      {inputs.length > 0 && (
        <Choices
          legend="Input"
          options={inputs.map((value) => ({ value, title: value }))}
          value={link.input}
          onChange={(input) => change(link.output, input)}
        />
      )}
      {isHop && readersOf(graph, link.source, link.output).length > 1 && (
        <Choices
          legend={`How ${link.source} shares its rows`}
          options={SENDS}
          value={sendOf(graph.steps.get(link.source))}
          onChange={(send) => apply(setKey(link.source, "send", send))}
        />
      )}
      {isHop && (
        <section>
          <h3>Fields</h3>
          {fields ? (
            <FieldTable fields={fields} />
          ) : (
            <p className="quiet">They are not known until {link.source} can be planned.</p>
          )}
        </section>
      )}
      <div className="buttons">
        {isHop && (
          <button onClick={() => preview(reference(link.source, link.output))}>
            <Eye size={14} /> Preview rows
          </button>
        )}
        <button onClick={removeSelected}>
          <Trash2 size={14} /> Delete
        </button>
      </div>
    </>
  );
}
