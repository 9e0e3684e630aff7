import type { Field } from "../api";
import { get, isList, isMapping, mappingOf, renameKey, textOf, type Value } from "../yaml/value";
import { all, setKey, stepsOf, type Edit } from "./edits";
import { inputsOf, kindOf, resolve, typeOf } from "./graph";
import type { Setting, Shape, Types } from "./types";

/** What the engine has said about the types, and about the open file. */
export interface Known {
  types: Types;
  fieldsOf(source: string, output: string): readonly Field[] | undefined;
}

const NAME = /^[\p{L}_][\p{L}\p{N}_.-]*$/u;

// In each, the first group is the name. The other choices pass over text in which nothing is one.
const FILLED = /\$\$\{|\$\{(?:path:)?([^}]*)(?=\})/g;
const BOUND =
  /'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[^]*?\*\/|\$\{[^}]*\}|\$\$[^]*?\$\$|::|\\:|:([\p{L}_][\p{L}\p{N}_]*)/gu;
const IN_SCRIPT = /\bparameter\(\s*["'`]([^"'`]+)(?=["'`])/g;

/** By an action's type, the settings that give values to the workflow's parameters. */
const SETTERS = new Map([
  ["set", ["parameters", "calculate"]],
  ["sql", ["set", "count"]],
  ["command", ["capture"]],
]);

type Change = (text: string) => string;

function mapText(value: Value, change: Change): Value {
  if (isMapping(value)) {
    return new Map([...value].map(([key, item]) => [change(key), mapText(item, change)]));
  } else if (isList(value)) {
    return value.map((item) => mapText(item, change));
  }
  return typeof value === "string" ? change(value) : value;
}

/** Changes the expressions, queries and scripts in a setting, each by the rule for its language. */
function mapCode(
  value: Value,
  setting: Pick<Setting, "shape" | "language"> | undefined,
  changeFor: (language: string | undefined) => Change,
): Value {
  if (!setting) {
    return value;
  }
  const { shape, language } = setting;
  const inPart = (item: Value, part: Shape) => mapCode(item, { shape: part, language }, changeFor);
  switch (shape.form) {
    case "list":
      return isList(value)
        ? value.map((item) => inPart(item, shape.item))
        : inPart(value, shape.item);
    case "map":
      return isMapping(value)
        ? new Map([...value].map(([key, item]) => [key, inPart(item, shape.value)]))
        : value;
    case "group": {
      const inSetting = (item: Value, key?: string) =>
        mapCode(
          item,
          shape.settings.find(({ name }) => name === key),
          changeFor,
        );
      return isMapping(value)
        ? new Map([...value].map(([key, item]) => [key, inSetting(item, key)]))
        : inSetting(value, shape.shorthand);
    }
    default:
      return shape.form === "text" && shape.kind === "code" && typeof value === "string"
        ? changeFor(language)(value)
        : value;
  }
}

/** In SQL, `:NAME` is a field if the rows have one of that name. Where they may, it is left. */
function mayBindField(file: Value, keys: Value, name: string, known: Known): boolean {
  return [...inputsOf(get(keys, "from")).values()]
    .flat()
    .map((hop) => known.fieldsOf(...resolve(hop, stepsOf(file))))
    .some((fields) => fields?.some((field) => field.name === name) ?? true);
}

function settersOf(file: Value, keys: Value): readonly string[] {
  const type = textOf(get(keys, "type"));
  if (kindOf(file) === "workflow") {
    return SETTERS.get(type) ?? [];
  }
  // Only a value that is kept comes back to the pipeline that has set it.
  const keeps = type === "set" && textOf(get(keys, "with", "keep")) === "true";
  return keeps ? ["parameters", "defaults"] : [];
}

/** Changes every use of a parameter. Throws an error for the user if the new name is none. */
export function renameParameter(from: string, to: string, known: Known): Edit {
  if (!NAME.test(to)) {
    throw new Error(`"${to}" cannot name a parameter; use letters, digits and _.`);
  }
  const renaming =
    (pattern: RegExp): Change =>
    (text) =>
      text.replace(pattern, (whole, name) => {
        if (name === from && pattern === BOUND && /[.-]/.test(to)) {
          throw new Error(`:${from} cannot become :${to}; use only letters, digits and _.`);
        }
        return name === from ? whole.slice(0, whole.length - from.length) + to : whole;
      });
  const inStep =
    (step: string, keys: Value): Edit =>
    (file) => {
      const type = typeOf(file, keys, known.types);
      const given = get(keys, "with");
      if (!isMapping(given)) {
        return file;
      }
      const changeFor = (language: string | undefined): Change =>
        language === "sql" && mayBindField(file, keys, from, known)
          ? (text) => text
          : renaming(language === undefined || language === "sql" ? BOUND : IN_SCRIPT);
      const shape: Shape = { form: "group", settings: type?.settings ?? [] };
      const settings = new Map(mappingOf(mapCode(given, { shape }, changeFor)));
      for (const setter of settersOf(file, keys)) {
        const value = settings.get(setter);
        if (isMapping(value) && !value.has(to)) {
          settings.set(setter, renameKey(value, from, to));
        } else if (value === from) {
          settings.set(setter, to);
        }
      }
      return setKey(step, "with", settings)(file);
    };
  return (file) =>
    all(...[...stepsOf(file)].map(([step, keys]) => inStep(step, keys)), (value) =>
      mapText(value, renaming(FILLED)),
    )(file);
}
