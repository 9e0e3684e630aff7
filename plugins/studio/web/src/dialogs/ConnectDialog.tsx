import { useState } from "react";
import { all, connect, setKey } from "../model/edits";
import { link, MAIN, readersOf, sendOf, type Graph } from "../model/graph";
import { SENDS } from "../model/words";
import { Choices } from "../parts/Choices";
import { namedInputsOf, outputsOf } from "../state/commands";
import { apply } from "../state/editor";
import { Dialog } from "./Dialog";

const ROUTES = [
  { value: "on-success", title: "On success", text: "In place of the next action in the file." },
  {
    value: "on-failure",
    title: "On failure",
    text: "The workflow still fails, unless the route reaches a success action. A test that is false only branches.",
  },
];

export function ConnectDialog({
  graph,
  source,
  target: given,
}: {
  graph: Graph;
  source: string;
  target?: string;
}) {
  const isHop = graph.kind === "pipeline";
  const others = [...graph.steps.keys()].filter((name) => name !== source);
  const unconnected = others.findLast(
    (name) => !graph.links.some((each) => each.target === name || each.source === name),
  );
  const [target, setTarget] = useState(given ?? unconnected ?? others.at(-1));
  const [output, setOutput] = useState(isHop ? "" : "on-success");
  const [chosenInput, setInput] = useState("");
  const [send, setSend] = useState(sendOf(graph.steps.get(source)));
  if (target === undefined) {
    return <Dialog title="Connect">Add a second box first.</Dialog>;
  }
  const inputs = isHop ? namedInputsOf(graph, target) : [];
  const free = inputs.find(
    (name) => !graph.links.some((each) => each.target === target && each.input === name),
  );
  const input = inputs.includes(chosenInput) ? chosenInput : (free ?? inputs[0] ?? MAIN);
  const rivals = isHop
    ? readersOf(graph, source, output).filter(
        (each) => each.target !== target || each.input !== input,
      )
    : [];
  const submit = () =>
    apply(
      all(
        connect(link(source, output, target, input)),
        ...(rivals.length > 0 ? [setKey(source, "send", send)] : []),
      ),
    );
  return (
    <Dialog
      title={`Connect ${source} to${given === undefined ? "…" : ` ${target}`}`}
      action="Connect"
      onSubmit={submit}
    >
      {given === undefined && (
        <select
          aria-label="Target"
          value={target}
          onChange={(event) => setTarget(event.target.value)}
        >
          {others.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      {rivals.length > 0 && (
        <Choices
          legend={`${rivals.map((each) => each.target).join(", ")} reads these rows too. How should they be shared?`}
          options={SENDS}
          value={send}
          onChange={setSend}
        />
      )}
      <Choices
        legend={isHop ? "From the output" : "When"}
        options={
          isHop
            ? outputsOf(graph, source).map((value) => ({ value, title: value || "main" }))
            : ROUTES
        }
        value={output}
        onChange={setOutput}
      />
      {inputs.length > 0 && (
        <Choices
          legend="To the input"
          options={inputs.map((value) => ({ value, title: value }))}
          value={input}
          onChange={setInput}
        />
      )}
    </Dialog>
  );
}
