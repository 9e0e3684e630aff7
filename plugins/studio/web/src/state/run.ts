import { create } from "zustand";
import { api, type Metrics, type Run, type TransformMetrics } from "../api";
import { get, mappingOf } from "../yaml/value";
import { save } from "./disk";
import { draftOf } from "./draft";
import { useEditor } from "./editor";
import { ask, attempt, useView } from "./view";

const LOOK_EVERY_MS = 1000;
const MOST_MOMENTS = 240;

/** How many rows each transform had moved at one time. */
export interface Moment {
  seconds: number;
  rows: ReadonlyMap<string, number>;
}

interface Watch {
  run?: Run;
  /** The file as it was run, if this page started it. */
  text?: string;
  moments: readonly Moment[];
}

export const useRun = create<Watch>(() => ({ moments: [] }));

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
  return useRun(({ run }) => pick(run?.path === path ? run.metrics : undefined));
}

/** Returns whether the file has been edited since it was run. */
export function useOutdated(): boolean {
  const text = useRun((watch) => watch.text);
  return useEditor((editor) => text !== undefined && editor.text !== text);
}

function note(run: Run): void {
  useRun.setState((before) => {
    const earlier = before.run?.id === run.id ? before.moments : [{ seconds: 0, rows: new Map() }];
    const rows = new Map(currentTransforms(run.metrics).map((each) => [each.name, moved(each)]));
    const thinned =
      earlier.length < MOST_MOMENTS ? earlier : earlier.filter((_, index) => index % 2 === 0);
    return { run, moments: [...thinned, { seconds: run.metrics.seconds, rows }] };
  });
}

async function follow(first: Run | null): Promise<void> {
  let pause = LOOK_EVERY_MS / 8;
  for (let run = first; run; run = await api.watch()) {
    note(run);
    if (run.metrics.status !== "running") {
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(LOOK_EVERY_MS, pause * 2);
  }
}

export async function resumeRun(): Promise<void> {
  await follow(await api.watch());
}

/** What runs is the file on disk, so it is saved first. */
export async function start(): Promise<void> {
  const editor = useEditor.getState();
  if (await save()) {
    useView.setState({ tab: "Metrics" });
    useRun.setState({ text: editor.text });
    await follow(await api.start(editor.path, draftOf(editor).parameters));
  }
}

/** Runs the open file, after asking for its parameters if it has any. */
export function requestRun(): void {
  const { graph, path } = useEditor.getState();
  if (path && useRun.getState().run?.metrics.status !== "running") {
    if (mappingOf(get(graph?.tree.value, "parameters")).size > 0) {
      ask({ about: "run" });
    } else {
      attempt(start);
    }
  }
}
