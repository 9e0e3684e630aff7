import type { Kind } from "../api";

/** The part of JSON Schema that `millrace schema` writes. */
export interface Schema {
  type?: string | string[];
  const?: string;
  enum?: string[];
  description?: string;
  default?: string;
  pattern?: string;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  if?: Schema;
  then?: Schema;
  definitions?: Record<string, Schema>;
  "x-kind"?: string;
  "x-fields-of"?: Setting["fieldsOf"];
  "x-language"?: string;
  "x-shorthand"?: string;
  "x-inputs"?: string[];
  "x-outputs"?: string[];
  "x-outputs-from"?: string;
  "x-source"?: boolean;
}

export interface Setting {
  name: string;
  description: string;
  required: boolean;
  fallback?: string;
  /** The inputs whose fields its values, and the names in its map, are. */
  fieldsOf?: { values: string[]; names: string[] };
  /** That of its code, if it is not an expression. */
  language?: string;
  shape: Shape;
}

export type Shape =
  | { form: "text"; kind: string }
  | { form: "choice"; choices: string[] }
  | { form: "list"; item: Shape }
  | { form: "map"; value: Shape }
  | { form: "group"; settings: Setting[]; shorthand?: string };

export interface StepType {
  name: string;
  description: string;
  settings: Setting[];
  /** The keys that stand beside `with`, such as `retries`. */
  keys: Setting[];
  inputs: string[];
  outputs: string[];
  /** The setting whose keys name further outputs. */
  outputsFrom?: string;
  /** Whether it never reads rows. */
  source?: boolean;
}

export type Types = Record<Kind, ReadonlyMap<string, StepType>>;

function alternatives(schema: Schema): Schema[] {
  const isParameter = (each: Schema) => each.pattern !== undefined;
  return (schema.anyOf?.flatMap(alternatives) ?? [schema]).filter(
    (each) => each.type !== "null" && !isParameter(each),
  );
}

/** Links in a description lead into the manual, which the studio does not serve. */
function descriptionOf({ description = "" }: Schema): string {
  return description.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1");
}

function settingsOf(group: Schema): Setting[] {
  return Object.entries(group.properties ?? {}).map(([name, schema]) => ({
    name,
    description: descriptionOf(schema),
    required: group.required?.includes(name) ?? false,
    fallback: schema.default,
    fieldsOf: schema["x-fields-of"],
    language: schema["x-language"],
    shape: shapeOf(schema),
  }));
}

function shapeOf(schema: Schema): Shape {
  const all = alternatives(schema);
  const [first = {}] = all;
  const group = all.find((each) => each.properties);
  if (first.items) {
    return { form: "list", item: shapeOf(first.items) };
  } else if (group) {
    return { form: "group", settings: settingsOf(group), shorthand: group["x-shorthand"] };
  } else if (first.additionalProperties) {
    return { form: "map", value: shapeOf(first.additionalProperties) };
  } else if (first.enum || first.type === "boolean") {
    return { form: "choice", choices: first.enum ?? ["true", "false"] };
  }
  return {
    form: "text",
    kind: first["x-kind"] ?? (typeof first.type === "string" ? first.type : "text"),
  };
}

function typesIn(step: Schema = {}): Map<string, StepType> {
  const named = step.properties?.type?.anyOf?.[0]?.oneOf ?? [];
  return new Map(
    named.map((type) => {
      const name = type.const ?? "";
      const rule = step.allOf?.find((each) => each.if?.properties?.type?.const === name);
      const [settings = {}] = alternatives(rule?.then?.properties?.with ?? {});
      return [
        name,
        {
          name,
          description: descriptionOf(type),
          settings: settingsOf(settings),
          keys: settingsOf(step),
          inputs: type["x-inputs"] ?? [],
          outputs: type["x-outputs"] ?? [],
          outputsFrom: type["x-outputs-from"],
          source: type["x-source"],
        },
      ];
    }),
  );
}

export function typesOf(schema: Schema): Types {
  return {
    pipeline: typesIn(schema.definitions?.transform),
    workflow: typesIn(schema.definitions?.action),
  };
}

/** Returns a type's name as a step's first name: `csv-input` is "CSV input". */
export function titleOf(type: string): string {
  const words = type
    .replaceAll("-", " ")
    .replace(/\b(csv|http|json|sql|xml)\b/, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
