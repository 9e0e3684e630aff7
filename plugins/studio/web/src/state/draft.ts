import { create } from "zustand";
import { api, type Choices, type Chosen, type Draft, type Parameter } from "../api";
import { useConsent } from "../connections/consent";
import { useEditor, type Editor } from "./editor";

const PAUSE_MS = 300;
const NOTHING: Chosen = { parameters: {} };

/** The open file's values for checks, previews and runs. They are not part of the file. */
export const useValues = create<Chosen>(() => NOTHING);

/** What the engine last said can be chosen for the open file. */
export const useChoices = create<{ choices?: Choices }>(() => ({}));

/** By path. Secrets are only here, so a reload forgets them. */
const chosen = new Map<string, Chosen>();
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

export function isMissing({ required, given }: Parameter): boolean {
  return required && given === null;
}

/** Returns all that was chosen for the open file, also for parameters that it has lost. */
export function chosenValues(): Chosen {
  return chosen.get(useEditor.getState().path) ?? NOTHING;
}

export function choose(values: Partial<Chosen>): Promise<Choices | undefined> {
  chosen.set(useEditor.getState().path, { ...chosenValues(), ...values });
  return learnChoices();
}

async function learn(): Promise<Choices | undefined> {
  const { path } = useEditor.getState();
  if (!chosen.has(path)) {
    const { parameters, environment } = await api.recall(path);
    chosen.set(path, { parameters, environment: environment ?? undefined });
  }
  if (useEditor.getState().path !== path) {
    return undefined;
  }
  const { parameters, environment } = chosenValues();
  const choices = await api.choose({ ...draftOf(useEditor.getState()), parameters, environment });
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

useEditor.subscribe((now, before) => {
  if (now.path !== before.path) {
    useValues.setState(NOTHING, true);
    useChoices.setState({ choices: undefined });
    learnAfter(0);
  } else if (now.text !== before.text) {
    learnAfter(PAUSE_MS);
  }
});

// The project's file is edited elsewhere.
addEventListener("focus", () => useEditor.getState().path && learnAfter(0));
