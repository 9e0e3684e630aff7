import { create } from "zustand";
import { api, type Metrics, type Run, type TransformMetrics } from "../api";
import { allowConnecting } from "../connections/consent";
import { save as saveConnection } from "../connections/state";
import { messageOf } from "../model/words";
import { lookAtDisk, save, saveAll } from "./disk";
import { draftOf, isMissing, learnChoices, useChoices } from "./draft";
import { isDirty, useEditor, type Editor } from "./editor";
import { editedConnections, editsInOtherTabs } from "./tabs";
import { useUnsaved } from "./unsaved";
import { mayUse } from "./uses";
import { ask, tell, useView } from "./view";

const LOOK_EVERY_MS = 1000;
/** Longer than a double click takes, since a run may be over between its two halves. */
const REST_MS = 600;
const MOST_MISSES = 3;
const MOST_MOMENTS = 240;
const UNSEEN = "Nothing was run: the file has changed on disk. Look at it, and run again.";

/** How many rows each transform had moved at one time. */
export interface Moment {
  seconds: number;
  rows: ReadonlyMap<string, number>;
}

interface Watch {
  run?: Run;
  /** The file as it was run, if this page started it. */
  source?: string;
  moments: readonly Moment[];
  /** Whether the studio has stopped answering, so that nothing is known of a run under way. */
  gone: boolean;
}

export const useRun = create<Watch>(() => ({ moments: [], gone: false }));

export function isRunning({ run, gone }: Watch): boolean {
  return run?.metrics.status === "running" && !gone;
}

/** Returns the rows read or, for a source, written. */
export function moved({ read, written }: { read: number; written: number }): number {
  return read > 0 ? read : written;
}

/** Returns the transforms of the pipeline that is running, or that ran last. */
export function currentTransforms(metrics: Metrics | undefined): TransformMetrics[] {
  const last = metrics?.actions?.flatMap(({ runs }) => runs).at(-1);
  return metrics?.transforms ?? (last ? currentTransforms(last) : []);
}

/** In a run that is over at once, the slowest transform says nothing. */
export function bottleneckOf(metrics: Metrics | undefined): TransformMetrics | undefined {
  return metrics && metrics.seconds >= 0.5
    ? metrics.transforms?.find(({ bottleneck }) => bottleneck)
    : undefined;
}

/** Picks something from the run of the open file. */
export function useMetrics<T>(pick: (metrics: Metrics | undefined) => T): T {
  const path = useEditor((editor) => editor.path);
  return useRun(({ run, gone }) =>
    pick(
      run?.path === path && !(gone && run.metrics.status === "running") ? run.metrics : undefined,
    ),
  );
}

/** A Hop file's text is its translation, which changes with the values and the data too. */
function sourceOf({ text, base }: Editor): string {
  return base.translated ? base.version : text;
}

/** Returns whether the file has been edited since it was run. */
export function useOutdated(): boolean {
  const source = useRun((watch) => watch.source);
  return useEditor((editor) => source !== undefined && sourceOf(editor) !== source);
}

function note(run: Run): void {
  useRun.setState((before) => {
    const same = before.run?.id === run.id;
    // Answers can overtake each other.
    if (run.id < (before.run?.id ?? 0) || (same && before.run?.metrics.status !== "running")) {
      return before;
    }
    const earlier = same ? before.moments : [{ seconds: 0, rows: new Map() }];
    const rows = new Map(currentTransforms(run.metrics).map((each) => [each.name, moved(each)]));
    const thinned =
      earlier.length < MOST_MOMENTS ? earlier : earlier.filter((_, index) => index % 2 === 0);
    return {
      run,
      source: same ? before.source : undefined,
      moments: [...thinned, { seconds: run.metrics.seconds, rows }],
    };
  });
}

let pause = LOOK_EVERY_MS;
let wake = () => {};

/** Takes a run that this page has started, and looks at it often while it is young. */
function noteStart(run: Run, source: string): void {
  note(run);
  useRun.setState({ source });
  pause = LOOK_EVERY_MS / 16;
  wake();
}

/** Follows the studio's runs, whichever tab starts them, for as long as the page is open. */
export async function resumeRun(): Promise<void> {
  addEventListener("focus", () => wake());
  for (let misses = 0; ; pause = Math.min(LOOK_EVERY_MS, pause * 2)) {
    const last = useRun.getState().run;
    try {
      const run = await api.watch(last?.metrics.status === "running" ? undefined : last?.id);
      misses = 0;
      if (run) {
        note(run);
      }
    } catch {
      misses++;
    }
    if (useRun.getState().gone !== misses >= MOST_MISSES) {
      useRun.setState({ gone: misses >= MOST_MISSES });
    }
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, pause);
    });
  }
}

interface Launch {
  /** Whether a run is being started, or has only just been. */
  busy: boolean;
  /** What the dialog for the values leads to. */
  action: "Run" | "Preview" | "Use these values";
  /** The file as it was shown when the user chose Run. */
  seen?: Editor;
  /** What the run may use, and has unsaved edits in another tab. */
  elsewhere: readonly string[];
}

export const useLaunch = create<Launch>(() => ({ busy: false, action: "Run", elsewhere: [] }));

export function askForValues(action: Launch["action"]): void {
  useLaunch.setState({ action });
  ask({ about: "run" });
}

/** Returns the other files with unsaved edits that the open one may use. */
export function unsavedInUse(paths = useUnsaved.getState().paths): string[] {
  const { path, text, graph } = useEditor.getState();
  const { choices } = useChoices.getState();
  return mayUse({ path, text, kind: graph?.kind, choices }, paths);
}

async function unsavedElsewhere(): Promise<string[]> {
  const { path } = useEditor.getState();
  const all = (await editsInOtherTabs()).flatMap(({ paths, connections }) => [
    ...paths.filter((each) => each === path),
    ...unsavedInUse(paths),
    ...connections,
  ]);
  return [...new Set(all)];
}

/** Does some work towards a run, unless other such work is under way. */
export function launch(work: () => Promise<unknown>): void {
  if (!useLaunch.getState().busy) {
    useLaunch.setState({ busy: true });
    void work()
      .catch(tell)
      .finally(() => useLaunch.setState({ busy: false }));
  }
}

/** Returns whether the file is still the one that the user chose to run. If not, says so. */
async function isAsSeen(): Promise<boolean> {
  await lookAtDisk();
  const { seen } = useLaunch.getState();
  const editor = useEditor.getState();
  if (seen?.path !== editor.path) {
    return false;
  }
  const reloaded = !isDirty(editor) && sourceOf(editor) !== sourceOf(seen);
  if (reloaded || useView.getState().notice === UNSEEN) {
    useView.setState({ notice: reloaded ? UNSEEN : undefined });
  }
  return !reloaded;
}

/**
 * What runs is on disk, so the open file is saved first, with the other files and the connections
 * whose paths and keys are given.
 */
export async function start(others: readonly string[]): Promise<void> {
  if (!(await isAsSeen())) {
    return;
  }
  const editor = useEditor.getState();
  allowConnecting(editor.path);
  const draft = draftOf(editor);
  if ((await save()) && (await saveAll(others))) {
    for (const { key, form, title } of editedConnections()) {
      if (others.includes(key)) {
        await saveConnection(key, form).catch((error: unknown) => {
          throw new Error(`Nothing was run, since ${title} cannot be saved. ${messageOf(error)}`);
        });
      }
    }
    const rest = new Promise((resolve) => setTimeout(resolve, REST_MS));
    useView.setState({ tab: "Metrics" });
    noteStart(await api.start(draft), sourceOf(editor));
    await rest;
  }
}

/** Runs the open file, after asking about its parameters and the unsaved edits that it may use. */
export function requestRun(): void {
  if (useView.getState().page === "Editor" && !isRunning(useRun.getState())) {
    launch(async () => {
      useLaunch.setState({ seen: useEditor.getState() });
      const choices = (await isAsSeen()) ? await learnChoices() : undefined;
      const elsewhere = await unsavedElsewhere();
      const asks =
        [...unsavedInUse(), ...editedConnections(), ...elsewhere].length > 0 ||
        choices?.parameters.some(
          (each) => isMissing(each) || each.given !== null || !each.fromEnvironment,
        );
      if (choices && useEditor.getState().graph && asks) {
        useLaunch.setState({ elsewhere });
        askForValues("Run");
      } else if (choices) {
        await start([]);
      }
    });
  }
}

// Enter that is held would press Run, or answer the dialog that it has opened, again and again.
addEventListener(
  "keydown",
  (event) => {
    const presses =
      event.ctrlKey ||
      event.metaKey ||
      (event.target instanceof Element && event.target.matches("button, dialog *"));
    if (event.repeat && event.key === "Enter" && presses) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
