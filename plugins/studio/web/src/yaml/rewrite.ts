import { isCollection, isMap, isScalar, type ParsedNode, type YAMLMap, type YAMLSeq } from "yaml";
import { match, type Entry } from "./match";
import { fitsBlock, printEntry, printInline, printText, takesLines, type Style } from "./print";
import { keyOf, read, type Tree } from "./read";
import { equal, isList, isMapping, mappingOf, type Value } from "./value";

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** An entry in the text. It starts at its key or its dash. */
interface Item extends Entry {
  start: number;
  end: number;
  keyNode?: ParsedNode;
  node: ParsedNode | null;
}

/**
 * Returns the text changed to hold another value. Only the characters of what differs are touched,
 * so comments, quotes and spacing stay.
 */
export function rewrite(text: string, value: Value, json: boolean, tree = read(text)): string {
  for (const flow of [json, true]) {
    const changed = new Rewriter(text, tree).rewrite(value, { json, flow });
    if (holds(changed, value)) {
      return changed;
    }
  }
  throw new Error(
    "This edit would also change another place, through an alias. Make it under YAML.",
  );
}

function holds(text: string, value: Value): boolean {
  try {
    return equal(read(text).value, value);
  } catch {
    return false;
  }
}

/** Prints a value in the quotes that someone chose for the one before it. */
function printLike(old: ParsedNode, value: Value, style: Style): string {
  if (isScalar(old) && typeof value === "string") {
    if (old.type === "QUOTE_SINGLE" && !/[\p{C}\u2028\u2029]/u.test(value)) {
      return `'${value.replaceAll("'", "''")}'`;
    } else if (old.type === "QUOTE_DOUBLE" && printText(old.source, style) === old.source) {
      return JSON.stringify(value);
    }
  }
  return printInline(value, style);
}

class Rewriter {
  private readonly splices: { from: number; to: number; text: string }[] = [];

  constructor(
    private readonly text: string,
    private readonly tree: Tree,
  ) {}

  rewrite(value: Value, style: Style): string {
    const { root } = this.tree;
    if (!isCollection(root) || !this.collection(root, value, style)) {
      const entries = [...mappingOf(value)].map(([key, item]) => printEntry(key, item, style, ""));
      const whole = style.flow ? printInline(value, style) : entries.join("\n");
      const [from, to] = root
        ? [root.range[0], this.end(root)]
        : [this.text.length, this.text.length];
      this.splice(from, to, root ? whole : `${whole}\n`);
    }
    const lineEnd = this.text.includes("\r\n") ? "\r\n" : "\n";
    let result = "";
    let at = 0;
    for (const { from, to, text } of this.splices.toSorted((a, b) => a.from - b.from)) {
      result += this.text.slice(at, Math.max(at, from)) + text.replaceAll("\n", lineEnd);
      at = Math.max(at, to);
    }
    return result + this.text.slice(at);
  }

  /** Changes a collection item by item, unless none of it stays. */
  private collection(node: Collection, value: Value, outer: Style): boolean {
    const entries: Entry[] =
      isMap(node) && isMapping(value)
        ? [...value].map(([key, item]) => ({ key, value: item }))
        : !isMap(node) && isList(value)
          ? value.map((item) => ({ value: item }))
          : [];
    const items = this.items(node);
    if (!node.flow && this.reorder(items, entries)) {
      return true;
    }
    const matches = match(items, entries);
    const firstKept = matches.find(({ old, now }) => old && now)?.old;
    if (!firstKept) {
      return false;
    }
    const flow = node.flow === true;
    const style = { ...outer, flow: outer.flow || flow };
    const indent = " ".repeat(firstKept.start - this.lineStart(firstKept.start));
    const separator = !flow ? `\n${indent}` : this.startsLine(firstKept) ? `,\n${indent}` : ", ";
    const print = ({ key, value: item }: Entry) =>
      key === undefined
        ? (flow ? "" : "- ") + printInline(item, style)
        : printEntry(key, item, style, indent);

    let kept: Item | undefined;
    let index = 0;
    for (const { old, now } of matches) {
      if (old && now) {
        if (!this.inPlace(old, now, style)) {
          this.splice(old.start, old.end, print(now));
        }
        kept = old;
      } else if (now && kept) {
        const after = flow ? kept.end : this.lineEnd(kept.end);
        this.splice(after, after, separator + print(now));
      } else if (now) {
        this.splice(firstKept.start, firstKept.start, print(now) + separator);
      } else if (old && this.startsLine(old) && (!flow || this.endsLine(old, style))) {
        this.splice(this.lineStart(old.start), this.nextLine(old.end), "");
      } else if (old && kept) {
        this.splice(items[index - 1]?.end ?? old.start, old.end, "");
      } else if (old) {
        this.splice(old.start, items[index + 1]?.start ?? old.end, "");
      }
      index += old ? 1 : 0;
    }
    return true;
  }

  /** If only the order differs, moves whole lines, so that comments stay with their items. */
  private reorder(items: Item[], entries: Entry[]): boolean {
    const left = new Set(items);
    const moved = entries.map(({ key, value }) => {
      const item = [...left].find((each) => each.key === key && equal(each.value, value));
      return item && left.delete(item) ? item : undefined;
    });
    if (
      items.length !== entries.length ||
      left.size > 0 ||
      !items.every((item) => this.startsLine(item))
    ) {
      return false;
    }
    items.forEach((place, index) => {
      const item = moved[index] ?? place;
      this.splice(
        place.start,
        this.lineEnd(place.end),
        this.text.slice(item.start, this.lineEnd(item.end)).replaceAll("\r\n", "\n"),
      );
    });
    return true;
  }

  /** Changes the lines of a block of text, and keeps its indent and the comment after its sign. */
  private blockText(node: ParsedNode, value: Value, style: Style): boolean {
    const body = this.nextLine(node.range[0]);
    const sign = /^[|>][-+]?(?=\s)/.exec(this.text.slice(node.range[0], body))?.[0];
    const indent = /^ +(?=\S)/.exec(this.text.slice(body, node.range[1]))?.[0];
    if (style.flow || typeof value !== "string" || !sign || !indent || !fitsBlock(value)) {
      return false;
    }
    const lines = value.replace(/\n$/, "").split("\n");
    this.splice(
      node.range[0],
      node.range[0] + sign.length,
      (lines.length > 1 ? "|" : sign.charAt(0)) + (value.endsWith("\n") ? "" : "-"),
    );
    this.splice(
      body,
      this.lineEnd(this.end(node)),
      lines.map((line) => line && indent + line).join("\n"),
    );
    return true;
  }

  /** Changes an item's key and value where they stand, unless it has to be written anew. */
  private inPlace(old: Item, now: Entry, style: Style): boolean {
    const { node, keyNode } = old;
    if (
      !equal(old.value, now.value) &&
      !(isCollection(node)
        ? this.collection(node, now.value, style)
        : node && this.blockText(node, now.value, style))
    ) {
      const inline = node && node.range[1] > node.range[0] && !this.isBlock(node);
      if (!inline || takesLines(now.value, style)) {
        return false;
      }
      this.splice(node.range[0], node.range[1], printLike(node, now.value, style));
    }
    if (keyNode && now.key !== undefined && now.key !== old.key) {
      this.splice(keyNode.range[0], keyNode.range[1], printText(now.key, style));
    }
    return true;
  }

  private items(collection: Collection): Item[] {
    if (isMap(collection)) {
      return collection.items.map(({ key, value }) => ({
        key: keyOf(key),
        keyNode: key,
        value: this.tree.valueOf(value),
        node: value,
        start: key.range[0],
        end: this.end(value ?? key),
      }));
    }
    return collection.items.map((node) => ({
      value: this.tree.valueOf(node),
      node,
      start: collection.flow ? node.range[0] : this.text.lastIndexOf("-", node.range[0] - 1),
      end: this.end(node),
    }));
  }

  private isBlock(node: ParsedNode): boolean {
    return isCollection(node) ? !node.flow : isScalar(node) && !!node.type?.startsWith("BLOCK");
  }

  /** Returns where a value's own characters end, before any comment or blank line. */
  private end(node: ParsedNode): number {
    if (isCollection(node) && !node.flow) {
      const last = isMap(node)
        ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key)
        : node.items.at(-1);
      return last ? this.end(last) : node.range[1];
    }
    let end = node.range[1];
    while (/\s/.test(this.text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private lineStart(at: number): number {
    const start = this.text.slice(0, at).lastIndexOf("\n") + 1;
    return start === 0 && this.text.startsWith("\ufeff") ? 1 : start;
  }

  private nextLine(at: number): number {
    return this.text.indexOf("\n", at) + 1 || this.text.length;
  }

  private lineEnd(at: number): number {
    return at + this.text.slice(at, this.nextLine(at)).replace(/\r?\n$/, "").length;
  }

  private startsLine(item: Item): boolean {
    return this.text.slice(this.lineStart(item.start), item.start).trim() === "";
  }

  /** In JSON the last item cannot just go, since it would leave a comma at the end. */
  private endsLine(item: Item, style: Style): boolean {
    return (style.json ? /^\s*,\s*$/ : /^\s*,?\s*(#.*)?$/).test(
      this.text.slice(item.end, this.lineEnd(item.end)),
    );
  }

  private splice(from: number, to: number, text: string): void {
    this.splices.push({ from, to, text });
  }
}
