const REFERENCE = /(?<!\$)\$\{[^{}]+\}/g;
const TELLING_NAME =
  /(?<!by|com)pass(?!ed|enger|ive)|pwd|secret|token|credential|authorization|auth(?!or)|cookie|(api|access|private).?key/i;

/** Returns whether a header or a variable of this name holds a secret, as `Accept` does not. */
export function namesSecret(name: string): boolean {
  return TELLING_NAME.test(name);
}

/** Returns whether text only says where a secret is, as `Bearer ${env:TOKEN}` does. */
export function hidesSecret(text: string): boolean {
  const rest = text.replace(REFERENCE, "");
  return text === "" || (rest !== text && /^((basic|bearer|token|apikey) |\w+=)?:?$/i.test(rest));
}

/** Returns an address without the passwords that are written out in its login or its options. */
export function withoutPasswords(address: string): string {
  const drop = (whole: string, before: string, password: string) =>
    hidesSecret(password) ? whole : before;
  return address
    .replace(/(:\/\/(?:\$\{[^}]*\}|[^/:@$])*):([^@/\s]+)(?=@)/, drop)
    .replace(/([?&;](?:password|passwd|pwd)=)([^&;]+)/gi, drop);
}
