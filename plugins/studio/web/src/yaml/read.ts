import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, type ParsedNode } from "yaml";
import { Plain, type Value } from "./value";

const MOST_VALUES = 2_000_000;

/** A file's values, and where each stands in its text. */
export interface Tree {
  root: ParsedNode | null;
  value: Value;
  valueOf(node: ParsedNode | null): Value;
  lineAt(offset: number): number;
}

export function keyOf(node: ParsedNode | null): string {
  return isScalar(node) ? node.source : "";
}

/** Throws an error for the user if the text is not YAML. */
export function read(text: string): Tree {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    throw new Error(`Line ${lines.linePos(error.pos[0]).line}: ${error.message}`);
  }
  const values = new Map<ParsedNode | null, Value>();
  const anchors = new Map<string, { value: Value; size: number }>();
  let count = 0;

  function visit(node: ParsedNode | null): Value {
    const before = count++;
    const value = convert(node);
    if (count > MOST_VALUES) {
      throw new Error("The file has more than 2,000,000 values, counting aliases.");
    } else if (node?.anchor) {
      anchors.set(node.anchor, { value, size: count - before });
    }
    values.set(node, value);
    return value;
  }

  function convert(node: ParsedNode | null): Value {
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) {
        throw new Error(`The alias *${node.source} has no anchor before it.`);
      }
      count += anchored.size;
      return anchored.value;
    } else if (isMap(node)) {
      return new Map(node.items.map((pair) => [keyOf(pair.key), visit(pair.value)]));
    } else if (isSeq(node)) {
      return node.items.map(visit);
    } else if (node === null || node.value === null) {
      return null;
    }
    return typeof node.value === "string" ? node.value : new Plain(node.source);
  }

  return {
    root: document.contents,
    value: visit(document.contents),
    valueOf: (node) => values.get(node) ?? null,
    lineAt: (offset) => lines.linePos(offset).line,
  };
}
