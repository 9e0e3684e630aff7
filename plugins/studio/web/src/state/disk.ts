import { create } from "zustand";
import { api, CONFLICT, NOT_FOUND, Refused, type Folder, type Stored } from "../api";
import { editorOf, isDirty, setText, useEditor, type Editor } from "./editor";
import { keepLooking } from "./polling";
import { translated } from "./translation";
import { keep, recover, recoverFolder, useUnsaved } from "./unsaved";
import { ask, attempt, select, tell, useView } from "./view";

interface Disk extends Folder {
  /** Whether the open file has changed on disk under unsaved edits, or has been removed. */
  stale: false | "changed" | "gone";
}

export const useDisk = create<Disk>(() => ({ id: "", name: "", files: [], stale: false }));

/** Files that were open before, with their history. */
const setAside = new Map<string, Editor>();
/** The file that was asked for last. A slow one must not open over it. */
let wanted = "";
let lastTurn: Promise<unknown> = Promise.resolve();

/** Saves and looks at the disk take turns, so that none takes another's work for a stranger's. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = lastTurn.then(work);
  lastTurn = done.catch(() => undefined);
  return done;
}

/** Returns what the page holds of a file, whether or not it is the open one. */
function held(path: string): Editor | undefined {
  const editor = useEditor.getState();
  return editor.path === path ? editor : (setAside.get(path) ?? recover(path));
}

async function readIfThere(path: string): Promise<Stored | undefined> {
  try {
    return await api.read(path);
  } catch (error) {
    if (error instanceof Refused && error.status === NOT_FOUND) {
      return undefined;
    }
    throw error;
  }
}

async function load(path: string): Promise<Editor> {
  const editor = editorOf(path, await api.read(path));
  return editor.base.translated ? translated(editor) : editor;
}

export async function open(path: string): Promise<void> {
  wanted = path;
  useView.setState({ page: "Editor" });
  const editor = held(path) ?? (await load(path));
  if (path === wanted && path !== useEditor.getState().path) {
    setAside.set(useEditor.getState().path, useEditor.getState());
    select([]);
    useView.setState({ notice: undefined });
    useDisk.setState({ stale: false });
    useEditor.setState(editor, true);
    history.replaceState(null, "", `#${encodeURIComponent(path)}`);
    await lookAtDisk();
  }
}

/** Takes what is on disk in place of the editor's text. It can be undone. */
export function adopt(disk: Stored): void {
  if (disk.translated) {
    // The next check translates it again.
    useEditor.setState(({ base }) => ({ base: { ...base, version: disk.version } }));
  } else {
    setText(disk.text);
    useEditor.setState({ base: disk });
  }
  useDisk.setState({ stale: false });
}

async function followDisk(): Promise<void> {
  const { path } = useEditor.getState();
  const disk = path ? await readIfThere(path) : undefined;
  const editor = useEditor.getState();
  if (path && editor.path === path) {
    if (
      disk &&
      disk.version !== editor.base.version &&
      (!isDirty(editor) || disk.text === editor.text)
    ) {
      adopt(disk);
    } else {
      useDisk.setState({
        stale: disk ? disk.version !== editor.base.version && "changed" : "gone",
      });
    }
  }
}

/** Reloads the open file if it has changed on disk, and has no edits that this would lose. */
export function lookAtDisk(): Promise<void> {
  return inTurn(followDisk);
}

export async function askAboutConflict(): Promise<void> {
  ask({ about: "conflict", disk: await readIfThere(useEditor.getState().path) });
}

async function write(path: string, version?: string): Promise<boolean> {
  const before = held(path);
  if (!before || before.base.translated) {
    return true;
  }
  try {
    const base = await api.save(path, before.text, version ?? before.base.version);
    const editor = { ...(held(path) ?? before), base, lastEdit: undefined };
    if (useEditor.getState().path === path) {
      useEditor.setState(editor);
      useDisk.setState({ stale: false });
    } else {
      setAside.set(path, editor);
      keep(editor);
    }
    return true;
  } catch (error) {
    if (error instanceof Refused && error.status === CONFLICT) {
      return false;
    }
    throw error;
  }
}

async function saveOrAsk(path: string, version?: string): Promise<boolean> {
  const text = held(path)?.text;
  if (await inTurn(() => write(path, version))) {
    return true;
  }
  await open(path);
  await lookAtDisk();
  if (useDisk.getState().stale) {
    await askAboutConflict();
  } else if (held(path)?.base.text === text) {
    return true;
  } else {
    tell(`${path} has changed on disk, and is now shown as it is there.`);
  }
  return false;
}

/**
 * Saves the open file over one version, by default the one that its edits started from. If the disk
 * has another text, returns false, and asks the user unless there are no edits.
 */
export function save(version?: string): Promise<boolean> {
  return saveOrAsk(useEditor.getState().path, version);
}

/**
 * Saves the files that have unsaved edits, or those of them that are given. At the first that has
 * changed on disk it opens that one, asks the user and returns false.
 */
export async function saveAll(paths?: readonly string[]): Promise<boolean> {
  for (const path of useUnsaved.getState().paths) {
    if ((paths?.includes(path) ?? true) && !(await saveOrAsk(path))) {
      return false;
    }
  }
  return true;
}

async function listFolder(): Promise<void> {
  const folder = await api.folder();
  const { id, files } = useDisk.getState();
  if (folder.id !== id || JSON.stringify(folder.files) !== JSON.stringify(files)) {
    useDisk.setState(folder);
  }
}

/** Makes a file and opens it, or throws an error for the user if its name is taken. */
export async function createFile(path: string, text: string): Promise<void> {
  const taken = new Error(`${path} exists already. Choose another name.`);
  if (useUnsaved.getState().paths.includes(path)) {
    throw taken;
  }
  await inTurn(() => api.save(path, text, "")).catch((error: unknown) => {
    throw error instanceof Refused && error.status === CONFLICT ? taken : error;
  });
  setAside.delete(path);
  await listFolder();
  await open(path);
}

export async function watchFolder(): Promise<void> {
  const openNamed = () => open(decodeURIComponent(location.hash.slice(1)));
  await listFolder();
  recoverFolder(useDisk.getState().id);
  addEventListener("focus", () => attempt(listFolder));
  addEventListener("hashchange", () => attempt(openNamed));
  keepLooking(listFolder);
  keepLooking(lookAtDisk);
  if (location.hash.length > 1) {
    await openNamed();
  }
}
