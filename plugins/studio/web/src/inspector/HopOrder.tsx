import { ArrowDown, ArrowUp, X } from "lucide-react";
import { changeHops } from "../model/edits";
import { inputsOf, isDangling, MAIN, type Graph } from "../model/graph";
import { takesInOrder } from "../model/picture";
import { IconButton } from "../parts/IconButton";
import { useCheck } from "../state/check";
import { apply } from "../state/editor";
import "./hop-order.css";

/** Lists what a transform reads, where the order may count or a name has no hop on the canvas. */
export function HopOrder({ graph, step }: { graph: Graph; step: string }) {
  const planned = useCheck(({ plan }) => plan?.transforms.find(({ name }) => name === step));
  return [...inputsOf(graph.steps.get(step)?.keys.get("from"))].map(([input, hops]) => {
    const isOrdered = hops.length > 1 && (!planned || takesInOrder(planned, input));
    const change = (changed: string[]) => apply(changeHops({ target: step, input }, () => changed));
    const move = (hop: string, at: number, to: number) =>
      change(hops.toSpliced(at, 1).toSpliced(to, 0, hop));
    const title = `${step} reads${input === MAIN ? "" : ` as ${input}`}${isOrdered ? ", in this order" : ""}`;
    return (
      (isOrdered || hops.some((hop) => isDangling(graph, hop))) && (
        <div key={input} className="hop-order">
          <b>{title}</b>
          <ol aria-label={title}>
            {hops.map((hop, at) => (
              <li key={hop}>
                <span>
                  {hop} {isDangling(graph, hop) && <em>no such transform</em>}
                </span>
                <IconButton
                  icon={ArrowUp}
                  label={`Read ${hop} earlier`}
                  disabled={at === 0}
                  onClick={() => move(hop, at, at - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Read ${hop} later`}
                  disabled={at === hops.length - 1}
                  onClick={() => move(hop, at, at + 1)}
                />
                <IconButton
                  icon={X}
                  label={`Do not read ${hop}`}
                  onClick={() => change(hops.toSpliced(at, 1))}
                />
              </li>
            ))}
          </ol>
        </div>
      )
    );
  });
}
