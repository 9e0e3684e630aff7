import { create } from "zustand";
import { api, type Field, type Plan, type Problem } from "../api";
import { reference, type Graph } from "../model/graph";
import { forDrawing } from "../model/words";
import { set, equal } from "../yaml/value";
import { draftOf, onDraftValues } from "./draft";
import { useEditor } from "./editor";
import { tell } from "./view";

const PAUSE_MS = 250;

/** What the engine last said about the open file. */
interface Check {
  plan?: Plan;
  /** By the step in whose lines they are. */
  problems: ReadonlyMap<string, readonly Problem[]>;
}

export const useCheck = create<Check>(() => ({ problems: new Map() }));

function byStep(problems: readonly Problem[], graph: Graph | undefined): Map<string, Problem[]> {
  const found = new Map<string, Problem[]>();
  for (const problem of problems.filter(({ own }) => own)) {
    const there = [...(graph?.steps.values() ?? [])].filter(
      ({ lines }) => lines[0] <= problem.line && problem.line <= lines[1],
    );
    const named = [...(graph?.steps.values() ?? [])].find(({ name }) =>
      problem.message.startsWith(`${name}: `),
    );
    const step = named ?? there[0];
    if (step) {
      const message = problem.message.startsWith(`${step.name}: `)
        ? problem.message.slice(step.name.length + 2)
        : problem.message;
      found.set(step.name, [...(found.get(step.name) ?? []), { ...problem, message }]);
    }
  }
  return found;
}

/** Returns an output's fields, if the engine knows them. */
export function fieldsOf(
  plan: Plan | undefined,
  source: string,
  output: string,
): Field[] | undefined {
  const planned = plan?.transforms
    .find(({ name }) => name === source)
    ?.outputs.find(({ name }) => name === output);
  const key = reference(source, output);
  return (
    planned?.fields ?? (plan && Object.hasOwn(plan.fields, key) ? plan.fields[key] : undefined)
  );
}

/** Checks the open file after each pause in the editing, one check at a time. */
export function keepChecked(): void {
  let timer: number | undefined;
  let running = Promise.resolve();
  const check = async () => {
    const editor = useEditor.getState();
    const plan = forDrawing(await api.check(draftOf(editor)));
    if (useEditor.getState().path === editor.path) {
      useCheck.setState({ plan, problems: byStep(plan.problems, editor.graph) });
    }
  };
  const checkAfter = (pause: number) => {
    clearTimeout(timer);
    const own = (timer = window.setTimeout(
      () => (running = running.then(() => (timer === own ? check() : undefined)).catch(tell)),
      pause,
    ));
  };
  onDraftValues(() => checkAfter(PAUSE_MS));
  useEditor.subscribe((now, before) => {
    const withoutLayout = (graph: Graph) => set(graph.tree.value, ["layout"], undefined);
    const onlyMoved =
      now.graph &&
      before.graph &&
      now.text !== before.text &&
      equal(withoutLayout(now.graph), withoutLayout(before.graph));
    if (now.path !== before.path) {
      useCheck.setState({ plan: undefined, problems: new Map() });
      checkAfter(0);
    } else if (!onlyMoved && (now.text !== before.text || now.base !== before.base)) {
      checkAfter(PAUSE_MS);
    }
  });
}
