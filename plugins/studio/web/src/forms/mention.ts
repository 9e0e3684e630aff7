/** What an expression takes for a word of its own, where a field could stand. */
export const KEYWORDS = new Set(
  `and or not is in like ilike between when then else end distinct as from
   null true false case json current_timestamp current_date`.split(/\s+/),
);

const WORD = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;

function inLanguage(name: string, language: string): string | undefined {
  switch (language) {
    case "expression":
      return WORD.test(name) && !KEYWORDS.has(name.toLowerCase())
        ? name
        : `"${name.replaceAll('"', '""')}"`;
    case "sql":
      return WORD.test(name) ? `:${name}` : name.includes('"') ? undefined : `:"${name}"`;
    case "java":
    case "javascript":
      // A bare name might be a keyword, a class or one of the script's variables.
      return `field(${JSON.stringify(name)})`;
    default:
      return undefined;
  }
}

/** Returns the code that reads a field, if there is any. */
export function mention(name: string, language = "expression"): string | undefined {
  return inLanguage(name, language)?.replaceAll("${", () => "$${");
}
