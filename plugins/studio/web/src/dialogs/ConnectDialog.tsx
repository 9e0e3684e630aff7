import { useState } from "react";
import { all, connect } from "../model/edits";
import { hopsInto, isDangling, link, MAIN, readersOf, sendOf, type Graph } from "../model/graph";
import { addRoute, orderInto, replaceHop, setSend } from "../model/wiring";
import { SENDS } from "../model/words";
import { Choices } from "../parts/Choices";
import { linkRefusal, namedInputsOf, outputsOf } from "../state/commands";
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

/** No name in a `from` is this one. */
const BESIDE = "\0";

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
  const [target, setTarget] = useState(() => given ?? likelyTarget(graph, source, others));
  const [output, setOutput] = useState(isHop ? "" : "on-success");
  const [chosenInput, setInput] = useState("");
  const [chosenSend, chooseSend] = useState<string>();
  const [chosenName, chooseName] = useState<string>();
  if (target === undefined) {
    return <Dialog title="Connect">Add a second box first.</Dialog>;
  }
  const refusal = linkRefusal(graph, source, target);
  const inputs = isHop ? namedInputsOf(graph, target) : [];
  const free = inputs.find(
    (name) => !graph.links.some((each) => each.target === target && each.input === name),
  );
  const input = inputs.includes(chosenInput) ? chosenInput : (free ?? inputs[0] ?? MAIN);
  const drawn = link(source, output, target, input);
  const rivals = isHop ? readersOf(graph, source, output).filter(({ id }) => id !== drawn.id) : [];
  const send = chosenSend ?? sendOf(graph.steps.get(source), output);
  const dangling = hopsInto(graph, target, input).filter((hop) => isDangling(graph, hop));
  const replaced = [...dangling, BESIDE].find((hop) => hop === chosenName) ?? dangling[0] ?? BESIDE;
  const submit = () =>
    apply(
      isHop
        ? all(
            replaced === BESIDE ? connect(drawn) : replaceHop(replaced, drawn),
            ...(rivals.length > 0 ? [setSend(graph, source, output, send)] : []),
          )
        : addRoute(graph, drawn),
    );
  return (
    <Dialog
      title={`Connect ${source} to${given === undefined ? "…" : ` ${target}`}`}
      action={refusal ? undefined : "Connect"}
      onSubmit={refusal ? undefined : submit}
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
      {refusal ? (
        <p className="problem">{refusal}</p>
      ) : (
        <>
          <Choices
            legend={isHop ? "From the output" : "When"}
            options={
              isHop
                ? outputsOf(graph, source).map((value) => ({ value, title: value || MAIN }))
                : ROUTES
            }
            value={output}
            onChange={setOutput}
          />
          {orderInto(graph, drawn) && (
            <p className="quiet">{target} leaves the file's order, and runs only on a failure.</p>
          )}
          {inputs.length > 0 && (
            <Choices
              legend="To the input"
              options={inputs.map((value) => ({ value, title: value }))}
              value={input}
              onChange={setInput}
            />
          )}
          {dangling.length > 0 && (
            <Choices
              legend={`${target} reads a name that no transform has`}
              options={[
                ...dangling.map((value) => ({ value, title: `Replace "${value}"` })),
                { value: BESIDE, title: "Keep it" },
              ]}
              value={replaced}
              onChange={chooseName}
            />
          )}
          {rivals.length > 0 && (
            <Choices
              legend={`${rivals.map((each) => each.target).join(", ")} reads these rows too. How should they be shared?`}
              options={SENDS}
              value={send}
              onChange={chooseSend}
            />
          )}
        </>
      )}
    </Dialog>
  );
}

/** Returns the last step that could take a link and has none, or failing that, the last. */
function likelyTarget(graph: Graph, source: string, others: string[]): string | undefined {
  const possible = others.filter((name) => !linkRefusal(graph, source, name));
  const unconnected = possible.findLast(
    (name) => !graph.links.some((each) => each.target === name || each.source === name),
  );
  return unconnected ?? possible.at(-1) ?? others.at(-1);
}
