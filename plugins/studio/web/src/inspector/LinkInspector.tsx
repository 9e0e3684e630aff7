import { Eye, Trash2 } from "lucide-react";
import {
  link as linkOf,
  MAIN,
  readersOf,
  reference,
  ROUTES,
  sendOf,
  type Graph,
  type Link,
} from "../model/graph";
import { changeLink, setSend } from "../model/wiring";
import { SENDS } from "../model/words";
import { Choices } from "../parts/Choices";
import { fieldsOf, useCheck } from "../state/check";
import { namedInputsOf, outputsOf, removeSelected } from "../state/commands";
import { apply } from "../state/editor";
import { preview } from "../state/preview";
import { select } from "../state/view";
import { FieldTable } from "./FieldTable";
import { HopOrder } from "./HopOrder";

export function LinkInspector({ graph, link }: { graph: Graph; link: Link }) {
  const fields = fieldsOf(
    useCheck((check) => check.plan),
    link.source,
    link.output,
  );
  const isHop = graph.kind === "pipeline";
  const named = isHop ? namedInputsOf(graph, link.target) : [];
  const inputs = named.length === 0 && link.input !== MAIN ? [MAIN] : named;
  const changed = (output: string, input: string) =>
    linkOf(link.source, output, link.target, input);
  // Two links that became the same would be one, and changing it back would not bring the other back.
  const isFree = ({ id }: Link) => id === link.id || !graph.links.some((each) => each.id === id);
  const change = (output: string, input: string) => {
    apply(changeLink(graph, link, changed(output, input)));
    select([], changed(output, input));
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
        options={(isHop ? outputsOf(graph, link.source) : ROUTES)
          .filter((output) => isFree(changed(output, link.input)))
          .map((value) => ({
            value,
            title: value || "main",
          }))}
        value={isHop ? link.output : link.output || "on-success"}
        onChange={(output) => change(output, link.input)}
      />
      {inputs.length > 0 && (
        <Choices
          legend="Input"
          options={inputs
            .filter((input) => isFree(changed(link.output, input)))
            .map((value) => ({ value, title: value }))}
          value={link.input}
          onChange={(input) => change(link.output, input)}
        />
      )}
      {isHop && readersOf(graph, link.source, link.output).length > 1 && (
        <Choices
          legend={`How ${reference(link.source, link.output)} shares its rows`}
          options={SENDS}
          value={sendOf(graph.steps.get(link.source), link.output)}
          onChange={(send) => apply(setSend(graph, link.source, link.output, send))}
        />
      )}
      <HopOrder graph={graph} step={link.target} />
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
