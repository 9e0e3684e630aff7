import { create } from "zustand";
import { api, CONFLICT, NOT_FOUND, Refused, type Folder, type Stored } from "../api";
import { editorOf, isDirty, setText, useEditor, type Editor } from "./editor";
import { recover } from "./unsaved";
import { ask, attempt, select, useView } from "./view";

const LOOK_EVERY_MS = 2000;

interface Disk extends Folder {
  /** Whether the open file has changed on disk under unsaved edits. */
  stale: boolean;
}

export const useDisk = create<Disk>(() => ({ name: "", files: [], stale: false }));

/** Files that were open before, with their history. */
const setAside = new Map<string, Editor>();
let saves = 0;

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

export async function open(path: string): Promise<void> {
  const current = useEditor.getState();
  if (path !== current.path) {
    const editor = setAside.get(path) ?? recover(path) ?? editorOf(path, await api.read(path));
    setAside.set(current.path, useEditor.getState());
    select([]);
    useView.setState({ notice: undefined });
    useDisk.setState({ stale: false });
    useEditor.setState(editor, true);
    history.replaceState(null, "", `#${encodeURIComponent(path)}`);
    await followDisk();
  }
}

/** Takes what is on disk in place of the editor's text. It can be undone. */
export function adopt(disk: Stored): void {
  if (disk.translated) {
    useEditor.setState(editorOf(useEditor.getState().path, disk), true);
  } else {
    setText(disk.text);
    useEditor.setState({ base: disk });
  }
  useDisk.setState({ stale: false });
}

async function followDisk(): Promise<void> {
  const { path } = useEditor.getState();
  const savesBefore = saves;
  const disk = path ? await readIfThere(path) : undefined;
  const editor = useEditor.getState();
  if (path && editor.path === path && saves === savesBefore) {
    if (
      disk &&
      disk.version !== editor.base.version &&
      (!isDirty(editor) || disk.text === editor.text)
    ) {
      adopt(disk);
    } else {
      useDisk.setState({ stale: disk?.version !== editor.base.version });
    }
  }
}

export async function askAboutConflict(): Promise<void> {
  ask({ about: "conflict", disk: await readIfThere(useEditor.getState().path) });
}

/** Saves over one version of the file. If the disk has another, asks the user and returns false. */
export async function save(version = useEditor.getState().base.version): Promise<boolean> {
  const { path, text, base: before } = useEditor.getState();
  if (before.translated) {
    return true;
  }
  saves++;
  try {
    const base = await api.save(path, text, version);
    if (useEditor.getState().path === path) {
      useEditor.setState({ base, lastEdit: undefined });
      useDisk.setState({ stale: false });
    }
    return true;
  } catch (error) {
    if (!(error instanceof Refused && error.status === CONFLICT)) {
      throw error;
    }
    await askAboutConflict();
    return false;
  } finally {
    saves++;
  }
}

export async function createFile(path: string, text: string): Promise<void> {
  await api.save(path, text, "");
  setAside.delete(path);
  useDisk.setState(await api.folder());
  await open(path);
}

export async function saveAsYaml(): Promise<void> {
  const { path, text } = useEditor.getState();
  await createFile(path.replace(/\.[^.]*$/, ".yaml"), text);
}

export async function watchFolder(): Promise<void> {
  const list = async () => useDisk.setState(await api.folder());
  addEventListener("focus", () => attempt(list));
  addEventListener("hashchange", () =>
    attempt(() => open(decodeURIComponent(location.hash.slice(1)))),
  );
  // A save or a run says so if the server has gone.
  setInterval(() => void (document.hidden || followDisk().catch(() => undefined)), LOOK_EVERY_MS);
  await list();
  if (location.hash.length > 1) {
    await open(decodeURIComponent(location.hash.slice(1)));
  }
}
