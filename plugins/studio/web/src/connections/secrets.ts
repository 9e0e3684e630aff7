import type { Setting, Shape } from "../model/types";
import { get, isMapping, set, textOf, type Mapping, type Value } from "../yaml/value";
import { PASSWORDS_IN_URL, splitLogin } from "./address";

const TELLING_NAME = /pass|pwd|secret|token|auth(?!entication)|api[-_]?key|cookie|^x-.*key$/i;
const SHORTEST_MASK = 8;
const MASK = /•{8,}/g;

export function isSecret(shape: Shape): boolean {
  return shape.form === "text" && shape.kind === "secret text";
}

/** Returns whether some text only says where a secret is, as `Bearer ${env:TOKEN}` does. */
export function isReference(text: string): boolean {
  return /^((Bearer|Basic|Token) )?\$\{[^}]+\}$/.test(text);
}

export function isMask(text: string): boolean {
  return /^•{8,}$/.test(text);
}

export function variableIn(value: Value | undefined): string | undefined {
  return /^\$\{env:([^}]+)\}$/.exec(textOf(value))?.[1];
}

/** Returns the paths of the secrets that stand in some settings as plain text. */
function plainSecrets(settings: readonly Setting[], value: Value | undefined): string[][] {
  return settings.flatMap(({ name, shape }) => {
    const own = get(value, name);
    const text = textOf(own);
    if (shape.form === "group") {
      return plainSecrets(shape.settings, own).map((path) => [name, ...path]);
    } else if (shape.form === "map" && isMapping(own)) {
      // Most headers and drivers' options are no secret.
      return [...own]
        .filter(([key, item]) => TELLING_NAME.test(key) && isPlain(textOf(item)))
        .map(([key]) => [name, key]);
    }
    const secret = isSecret(shape)
      ? name !== "proxy" || text.includes("@")
      : text.includes("PRIVATE KEY-----");
    return secret && isPlain(text) ? [[name]] : [];
  });
}

function isPlain(text: string): boolean {
  return text !== "" && !isReference(text) && !isMask(text);
}

/** Masks the secrets that a file has as plain text. A mask's length says which one it is. */
export function concealed(settings: readonly Setting[], saved: Mapping) {
  const hidden: Value[] = [];
  const mask = (secret: Value) => "•".repeat(SHORTEST_MASK + hidden.push(secret) - 1);
  let value = saved;
  for (const path of plainSecrets(settings, saved)) {
    value = set(value, path, mask(get(saved, ...path) ?? null));
  }
  const url = PASSWORDS_IN_URL.reduce(
    (text, pattern) =>
      text.replace(pattern, (whole, before: string, secret: string) =>
        isPlain(secret) ? before + mask(secret) : whole,
      ),
    textOf(saved.get("url")),
  );
  return { value: url ? set(value, ["url"], url) : value, hidden };
}

function revealed(value: Value, hidden: readonly Value[]): Value {
  const secret = (mask: string) => hidden[mask.length - SHORTEST_MASK] ?? mask;
  if (isMapping(value)) {
    return new Map([...value].map(([key, item]) => [key, revealed(item, hidden)]));
  } else if (typeof value !== "string") {
    return value;
  }
  return isMask(value) ? secret(value) : value.replace(MASK, (mask) => textOf(secret(mask)));
}

/** Moves a password that was typed or pasted into the url to its own setting. */
export function withLoginApart(value: Mapping): Mapping {
  const { url, user, password } = splitLogin(textOf(value.get("url")));
  if (password === undefined) {
    return url ? set(value, ["url"], url) : value;
  } else if (!isPlain(password)) {
    return value;
  }
  const apart = set(set(value, ["url"], url), ["password"], password);
  return user ? set(apart, ["user"], user) : apart;
}

export interface Typed {
  value: Mapping;
  hidden: readonly Value[];
  /** As the file has it. */
  saved?: Mapping;
}

/**
 * Returns what goes into the file, and the secrets that were typed, by the variables that the file
 * names in their place.
 *
 * @param prefix starts the name of a new variable
 * @param taken the variables of other connections
 */
export function separated(
  settings: readonly Setting[],
  { value: typed, hidden, saved }: Typed,
  prefix: string,
  taken: readonly string[],
) {
  const secrets: Record<string, string> = {};
  let value = withLoginApart(typed);
  for (const path of plainSecrets(settings, value)) {
    const usual = [prefix, ...path]
      .join("_")
      .toUpperCase()
      .replace(/[^A-Z0-9]+/g, "_")
      .replace(/^(?=\d)/, "_");
    let variable = usual;
    for (let number = 2; taken.includes(variable) || variable in secrets; number++) {
      variable = `${usual}_${number}`;
    }
    variable = variableIn(get(saved, ...path)) ?? variable;
    secrets[variable] = textOf(revealed(get(value, ...path) ?? null, hidden));
    value = set(value, path, `\${env:${variable}}`);
  }
  return { value: revealed(value, hidden) as Mapping, secrets };
}
