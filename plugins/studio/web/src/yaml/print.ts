import { isList, isMapping, isSingle, Plain, type Value } from "./value";

const SAFE = /^[\p{L}\p{N}_./$(](?:[^\p{C}\u2028\u2029]*[^\s\p{C}:])?$/u;
const OTHER_TYPE =
  /^(null|true|false|\.inf|\.nan|0x[\da-f]+|0o[0-7]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)$/i;
const LINES = /^\S(?:[^\p{C}\u2028\u2029]|[\n\t])*(?<!\n)\n?$/u;

/** How new values are written. */
export interface Style {
  json: boolean;
  /** Whether they stand inside braces or brackets, or for some other reason on one line. */
  flow: boolean;
}

export function printText(text: string, style: Style): string {
  const plain =
    !style.json &&
    SAFE.test(text) &&
    !OTHER_TYPE.test(text) &&
    !/: | #/.test(text) &&
    !(style.flow && /[,[\]{}]/.test(text));
  return plain ? text : JSON.stringify(text);
}

/** Prints a value on one line. */
export function printInline(value: Value, style: Style): string {
  const inner = { ...style, flow: true };
  if (isMapping(value)) {
    return `{${[...value].map(([key, item]) => printEntry(key, item, inner, "")).join(", ")}}`;
  } else if (isList(value)) {
    return `[${value.map((item) => printInline(item, inner)).join(", ")}]`;
  }
  return value === null ? "null" : value instanceof Plain ? value.source : printText(value, style);
}

/** Returns whether text can stand as it is, in lines under a | sign. */
export function fitsBlock(text: string): boolean {
  return LINES.test(text);
}

/** Returns whether a value reads better on lines of its own. */
export function takesLines(value: Value, style: Style): boolean {
  if (style.flow) {
    return false;
  } else if (isMapping(value)) {
    return value.size > 0;
  }
  return isList(value)
    ? !value.every(isSingle)
    : typeof value === "string" && value.includes("\n") && fitsBlock(value);
}

/** Prints a key and its value, for a place that the indent leads up to. */
export function printEntry(key: string, value: Value, style: Style, indent: string): string {
  const start = `${printText(key, style)}:`;
  const inner = `${indent}  `;
  const below = (lines: string[]) => lines.map((line) => `\n${line && inner}${line}`).join("");
  if (!takesLines(value, style)) {
    return value === null && !style.flow ? start : `${start} ${printInline(value, style)}`;
  } else if (isMapping(value)) {
    return start + below([...value].map(([name, item]) => printEntry(name, item, style, inner)));
  } else if (isList(value)) {
    return start + below(value.map((item) => `- ${printInline(item, style)}`));
  }
  const text = String(value);
  return `${start} |${text.endsWith("\n") ? "" : "-"}${below(text.replace(/\n$/, "").split("\n"))}`;
}
