import { create } from "zustand";
import { api } from "../api";
import type { Setting, StepType } from "../model/types";
import { printInline } from "../yaml/print";
import { textOf, type Mapping } from "../yaml/value";
import { KINDS, kindOf, type ConnectionKind } from "./address";
import { connectionApi, draftIn, listingOf, type Connection, type Reach } from "./api";
import { checkAgain } from "./consent";
import { folderOf, isOutside, joined, USUAL_FILE } from "./paths";
import { readConnection, writeConnection, type Home } from "./storing";
import { concealed, separated, type Typed } from "./variables";

/** The key of the form for a connection that is not saved yet. */
export const NEW = "";

/** No environment has a connection of this name, so it means the form's values. */
const ON_TRIAL = "on trial";

export interface Listed extends Connection, Home {
  key: string;
  /** One whose pipelines can name it. */
  folder: string;
}

export interface Form extends Typed {
  name: string;
  home: Home;
  kind: ConnectionKind;
  /** The values that it started with. */
  concealed?: Mapping;
  isEdited: boolean;
}

interface Connections {
  types: ReadonlyMap<string, StepType>;
  /** Absent until the studio has answered. */
  all?: readonly Listed[];
  /** Where a new one can go. */
  homes: readonly Home[];
  problems: readonly string[];
  chosen?: string;
  /** Edits wait here while the user looks elsewhere. They hold passwords, so they go to no storage. */
  forms: ReadonlyMap<string, Form>;
}

export const useConnections = create<Connections>(() => ({
  types: new Map(),
  homes: [],
  problems: [],
  forms: new Map(),
}));

export function titleOf({ file, environment }: Home): string {
  return environment ? `${environment} · ${file}` : file;
}

function keyOf(home: Home, name: string): string {
  return JSON.stringify([home.file, home.environment, name]);
}

function distinct<T>(items: readonly T[], key: (item: T) => string): T[] {
  const keys = items.map(key);
  return items.filter((item, index) => keys.indexOf(key(item)) === index);
}

function listed(key: string): Listed | undefined {
  return useConnections.getState().all?.find((each) => each.key === key);
}

export function settingsOf(kind: ConnectionKind): readonly Setting[] {
  return useConnections.getState().types.get(kind.type)?.settings ?? [];
}

/** Asks about each folder that has a pipeline, since each may have connections of its own. */
export async function load(): Promise<void> {
  const [types, { files }] = await Promise.all([connectionApi.types(), api.folder()]);
  const folders = [...new Set(["", ...files.map(({ path }) => folderOf(path))])];
  const all: Listed[] = [];
  const homes: Home[] = [];
  const problems = new Set<string>();
  for (const folder of folders) {
    const { connections, project, ...listing } = await listingOf(draftIn(folder));
    for (const connection of connections) {
      const own = { ...connection, inProject: connection.file === project?.file, folder };
      all.push({ ...own, key: keyOf(own, own.name) });
    }
    homes.push({ file: joined(folder, USUAL_FILE), inProject: false });
    if (project && !isOutside(project.file)) {
      const { file, environments } = project;
      homes.push(...environments.map((environment) => ({ file, environment, inProject: true })));
    }
    listing.problems.forEach((problem) => problems.add(problem));
  }
  useConnections.setState({
    types,
    all: distinct(all, ({ key }) => key),
    homes: distinct(homes, titleOf),
    problems: [...problems],
  });
}

export function setForm(key: string, form: Form | undefined): void {
  const forms = new Map(useConnections.getState().forms);
  forms.delete(key);
  useConnections.setState({ forms: form ? forms.set(key, form) : forms });
}

export function startOf(kind: ConnectionKind): string {
  return "port" in kind ? `${kind.start}localhost/` : kind.start;
}

/** Shows a connection's form, as the file has it unless there are edits. */
export async function choose(key: string): Promise<void> {
  const { forms, homes } = useConnections.getState();
  const connection = listed(key);
  const [home = { file: USUAL_FILE, inProject: false }] = homes;
  if (!forms.get(key)?.isEdited) {
    setForm(key, undefined);
    if (key === NEW) {
      const value = new Map([["url", startOf(KINDS[0])]]);
      setForm(key, { name: "", home, kind: KINDS[0], value, hidden: [], isEdited: false });
    } else if (connection && !isOutside(connection.file)) {
      const { name, type } = connection;
      const saved = await readConnection(connection, name);
      const kind = kindOf(textOf(saved.get("url")), type);
      // A pasted address may change the kind, and must not bring another kind's secrets to light.
      const settings = [...useConnections.getState().types.values()].flatMap(
        (each) => each.settings,
      );
      const shown = concealed(
        distinct([...settingsOf(kind), ...settings], (each) => each.name),
        saved,
      );
      setForm(key, {
        name,
        home: connection,
        kind,
        saved,
        ...shown,
        concealed: shown.value,
        isEdited: false,
      });
    }
  }
  useConnections.setState({ chosen: key });
}

export function revert(key: string): Promise<void> {
  setForm(key, undefined);
  return load().then(() => choose(key));
}

/** Returns what the file would get, and the typed secrets by their variables. */
export function resultOf(key: string, form: Form) {
  const others = useConnections.getState().all?.filter((each) => each.key !== key) ?? [];
  return separated(
    settingsOf(form.kind),
    form,
    [form.home.environment, form.name.trim() || "connection"].filter(Boolean).join("_"),
    others.flatMap(({ variables }) => Object.keys(variables)),
  );
}

/** Returns the way to a connection with the form's values, saved or not. */
export function reachOf(key: string, form: Form | undefined): Reach {
  const { folder = "", name = "", environment: own } = listed(key) ?? {};
  const { value, secrets } = form ? resultOf(key, form) : { secrets: {} };
  const file: Mapping = new Map([["connections", new Map([[ON_TRIAL, value ?? null]])]]);
  const draft = form
    ? draftIn(folderOf(form.home.file), printInline(file, { json: true, flow: true }))
    : draftIn(folder);
  const environment = form?.home.environment ?? own ?? draft.environment;
  return { draft: { ...draft, environment }, name: form ? ON_TRIAL : name, secrets };
}

function savedAs(key: string, { saved }: Form) {
  const name = listed(key)?.name;
  return saved && name !== undefined ? { name, value: saved } : undefined;
}

export async function save(key: string, form: Form): Promise<void> {
  const name = form.name.trim();
  const { value, secrets } = resultOf(key, form);
  if (!name || /[:=]|\$\{/.test(name)) {
    throw new Error("Give it a name, such as shop, with no colon, = or ${.");
  } else if (!textOf(value.get("url"))) {
    throw new Error("Give it a url.");
  }
  await writeConnection(form.home, savedAs(key, form), { name, value });
  await connectionApi.hold(secrets);
  await load();
  setForm(key, undefined);
  await choose(keyOf(form.home, name));
  checkAgain();
}

export async function remove(key: string, form: Form): Promise<void> {
  await writeConnection(form.home, savedAs(key, form), undefined);
  setForm(key, undefined);
  useConnections.setState({ chosen: undefined });
  await load();
  checkAgain();
}
