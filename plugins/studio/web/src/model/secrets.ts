const REFERENCE = /(?<!\$)\$\{[^{}]+\}/g;
const TELLING_NAME =
  /(?<!by|com)pass(?!ed|enger|ive)|pwd|secret|token|credential|authorization|auth(?!or)|cookie|(api|access|private).?key|^x-.*key$/i;
const ABOUT_A_SECRET = /(file|path|dir|url|column|field|name|type|scheme|method|mode|count)$/i;
const SHORTEST_MASK = 8;
const MASK = /•{8,}/g;

const USER = String.raw`(?<!file):\/\/(?:\$\{[^}]*\}|\$(?!\{)|[^/:?;$[\s])*:`;
const PORT = String.raw`(?:\d+|\$\{[^}]*\})[/?;,](?![^?;=]*@[\w.-]+:\d)`;
const SERVER = String.raw`(?:[\w.-]+:\d+|[\w-]+(?:\.[\w-]+)+|localhost|\$\{[^}]*\})[/?;]`;

/**
 * Each has the text before a password, and the password. One in a login may hold any character, so
 * it ends at the first `@` that a server plainly follows, or else at the last.
 */
export const PASSWORDS_IN_URL = [
  /([?&](?:password|passwd|pwd)=)([^&]*)/i,
  /(;\s*(?:password|passwd|pwd)=)(\{[^}]*\}|[^;]*)/i,
  new RegExp(
    String.raw`(${USER})(?!${PORT})(\$\{[^}]*\}(?=@)|(?!\d+\s)(?:.+?(?=@${SERVER})|.+(?=@)))`,
  ),
  /(:thin:[^/@]*\/)(.+)(?=@)/,
] as const;

/** Returns whether a header or a variable of this name holds a secret, as `Accept` does not. */
export function namesSecret(name: string): boolean {
  return TELLING_NAME.test(name) && !ABOUT_A_SECRET.test(name);
}

/** Returns whether text only says where a secret is, as `Bearer ${env:TOKEN}` does. */
export function hidesSecret(text: string): boolean {
  const rest = text.replace(REFERENCE, "");
  return text === "" || (rest !== text && /^((basic|bearer|token|apikey) |\w+=)?:?$/i.test(rest));
}

/** Returns what is shown in place of a secret. Its length says which one it is. */
export function maskOf(index: number): string {
  return "•".repeat(SHORTEST_MASK + index);
}

export function isMask(text: string): boolean {
  return /^•{8,}$/.test(text);
}

/** Returns whether a secret is written out. */
export function isPlain(text: string): boolean {
  return !hidesSecret(text) && !isMask(text);
}

export function unmasked(text: string, hidden: readonly string[]): string {
  return text.replace(MASK, (mask) => hidden[mask.length - SHORTEST_MASK] ?? mask);
}

function changePasswords(address: string, change: (before: string, password: string) => string) {
  return PASSWORDS_IN_URL.reduce(
    (text, pattern) =>
      text.replace(new RegExp(pattern, `${pattern.flags}g`), (_, before: string, secret: string) =>
        change(before, secret),
      ),
    address,
  );
}

/** Masks the passwords that are written out in an address, and adds them to those hidden. */
export function withPasswordsMasked(address: string, hidden: string[]): string {
  return changePasswords(
    address,
    (before, password) =>
      before + (isPlain(password) ? maskOf(hidden.push(password) - 1) : password),
  );
}

/** Puts passwords back, but only where they will be masked again. */
export function withPasswordsBack(address: string, hidden: readonly string[]): string {
  return changePasswords(address, (before, password) => before + unmasked(password, hidden));
}

/** Returns an address without the passwords that are written out in its login or its options. */
export function withoutPasswords(address: string): string {
  return changePasswords(address, (before, password) =>
    isPlain(password) ? before.replace(/[:/]$/, "") : before + password,
  );
}
