import {
  isMask,
  isPlain,
  maskOf,
  namesSecret,
  unmasked,
  withoutPasswords,
  withPasswordsMasked,
} from "../model/secrets";
import type { Setting, Shape } from "../model/types";
import { get, isMapping, set, textOf, type Mapping, type Value } from "../yaml/value";
import { splitLogin } from "./address";

export function isSecret(shape: Shape): boolean {
  return shape.form === "text" && shape.kind === "secret text";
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
        .filter(([key, item]) => namesSecret(key) && isPlain(textOf(item)))
        .map(([key]) => [name, key]);
    }
    const secret = isSecret(shape)
      ? name !== "proxy" || text.includes("@")
      : text.includes("PRIVATE KEY-----");
    return secret && isPlain(text) ? [[name]] : [];
  });
}

/** Masks the secrets that a file has as plain text. */
export function concealed(settings: readonly Setting[], saved: Mapping) {
  const hidden: string[] = [];
  let value = saved;
  for (const path of plainSecrets(settings, saved)) {
    value = set(value, path, maskOf(hidden.push(textOf(get(saved, ...path))) - 1));
  }
  const url = withPasswordsMasked(textOf(saved.get("url")), hidden);
  return { value: url ? set(value, ["url"], url) : value, hidden };
}

/** A mask that stands where it was put gives the file's own value, so a number stays one. */
function revealed(value: Value, hidden: readonly string[], saved?: Value): Value {
  if (isMapping(value)) {
    return new Map([...value].map(([key, item]) => [key, revealed(item, hidden, get(saved, key))]));
  } else if (typeof value !== "string") {
    return value;
  }
  const text = unmasked(value, hidden);
  return isMask(value) && text === textOf(saved) ? (saved ?? text) : text;
}

/** Moves a password that was typed or pasted into the url to its own setting. */
export function withLoginApart(value: Mapping): Mapping {
  const { url, user, password } = splitLogin(textOf(value.get("url")));
  if (password === undefined) {
    return url ? set(value, ["url"], url) : value;
  } else if (!isPlain(password)) {
    return value;
  }
  const apart = set(set(value, ["url"], withoutPasswords(url)), ["password"], password);
  return user ? set(apart, ["user"], user) : apart;
}

export interface Typed {
  value: Mapping;
  hidden: readonly string[];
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
  return { value: revealed(value, hidden, saved) as Mapping, secrets };
}
