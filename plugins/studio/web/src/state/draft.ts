import { create } from "zustand";
import { api, type Choices, type Chosen, type Draft, type Parameter } from "../api";
import { useConsent } from "../connections/consent";
import { get, mappingOf } from "../yaml/value";
import { followName, give, givenFor, noteSecrets, recall, type Given } from "./chosen";
import { useEditor, type Editor } from "./editor";

const PAUSE_MS = 300;
const NOTHING: Chosen = { parameters: {} };

/** The open file's values for checks, previews and runs. They are not part of the file. */
export const useValues = create<Chosen>(() => NOTHING);

/** What the engine last said can be chosen for the open file. */
export const useChoices = create<{ choices?: Choices }>(() => ({}));

/** The open file's parameters, when it could last be read. */
let declared: readonly string[] = [];
let lastTurn: Promise<unknown> = Promise.resolve();
let timer: number | undefined;

export function draftOf({ path, text }: Editor): Draft {
  const values = path === useEditor.getState().path ? useValues.getState() : NOTHING;
  return { path, text, ...values, connect: useConsent.getState().paths.includes(path) };
}

/** Calls back when anything but the file's text changes what `draftOf` gives. */
export function onDraftValues(listener: () => void): void {
  useValues.subscribe(listener);
  useConsent.subscribe(listener);
}

/** Returns whether it was given a value that is lost, and the user has not chosen the default. */
export function isForgotten({ name, given }: Parameter): boolean {
  return given === null && chosenValues().forgotten.includes(name);
}

export function isMissing(parameter: Parameter): boolean {
  return (parameter.required && parameter.given === null) || isForgotten(parameter);
}

export function chosenValues(): Given {
  return givenFor(useEditor.getState().path);
}

export function choose(values: Partial<Given>): Promise<Choices | undefined> {
  give(useEditor.getState().path, values);
  return learnChoices();
}

async function learn(): Promise<Choices | undefined> {
  const { path } = useEditor.getState();
  await recall(path);
  if (useEditor.getState().path !== path) {
    return undefined;
  }
  const { parameters, environment } = chosenValues();
  const choices = await api.choose({ ...draftOf(useEditor.getState()), parameters, environment });
  noteSecrets(parameters, choices.parameters);
  if (useEditor.getState().path !== path) {
    return undefined;
  }
  // A value that nothing takes would have the file refused.
  const taken = Object.entries(parameters).filter(([name]) =>
    choices.parameters.some((each) => each.name === name),
  );
  const values = { parameters: Object.fromEntries(taken), environment };
  if (JSON.stringify(values) !== JSON.stringify(useValues.getState())) {
    useValues.setState(values, true);
  }
  useChoices.setState({ choices });
  return choices;
}

/** Brings the choices and `draftOf` up to date. Gives nothing if another file is opened first. */
export function learnChoices(): Promise<Choices | undefined> {
  clearTimeout(timer);
  const learnt = lastTurn.then(learn);
  lastTurn = learnt.catch(() => undefined);
  return learnt;
}

function learnAfter(pause: number): void {
  clearTimeout(timer);
  // The check, which asks about the same file, tells of any failure.
  timer = window.setTimeout(() => void learnChoices().catch(() => undefined), pause);
}

/** A new name in the place of one that has gone is a renaming, however the text came to change. */
function followNames({ path, graph, base }: Editor): void {
  if (graph && !base.translated) {
    const before = declared;
    declared = [...mappingOf(get(graph.tree.value, "parameters")).keys()];
    for (const [index, from] of before.length === declared.length ? before.entries() : []) {
      const to = declared[index] ?? from;
      if (!declared.includes(from) && !before.includes(to)) {
        followName(path, from, to);
      }
    }
  }
}

useEditor.subscribe((now, before) => {
  if (now.path !== before.path) {
    declared = [];
    followNames(now);
    useValues.setState(NOTHING, true);
    useChoices.setState({ choices: undefined });
    learnAfter(0);
  } else if (now.text !== before.text) {
    followNames(now);
    learnAfter(PAUSE_MS);
  }
});

// The project's file is edited elsewhere.
addEventListener("focus", () => useEditor.getState().path && learnAfter(0));
