import { expect, test } from "vitest";
import { listed, wayOf, type Lineage, type LineageNode } from "./way";

/** Takes edges such as "a.x > b.y". `~` is one that is not certain, and `|` one that chooses rows. */
function way(field: string, ...lines: string[]) {
  const labels: string[] = [];
  const idOf = (label = "") =>
    labels.includes(label) ? labels.indexOf(label) : labels.push(label) - 1;
  const edges = lines.map((line): Lineage["edges"][number] => {
    const [from, sign, to] = line.split(" ");
    return {
      from: idOf(from),
      to: idOf(to),
      kind: sign === "|" ? "rows" : "copy",
      certain: sign !== "~",
    };
  });
  labels
    .filter((label) => !label.endsWith("hidden"))
    .forEach((label) => idOf(`${label.split(".")[0]}.rows`));
  const nodes = labels.map((label, id): LineageNode => {
    const [step = "", name = ""] = label.split(".");
    const at = { id, step, path: step };
    return name === "rows" || name === "hidden"
      ? { ...at, kind: name, reason: "hides" }
      : name === "column"
        ? { ...at, kind: name, name, dataset: 0 }
        : { ...at, kind: "field", name };
  });
  const datasets = [{ name: "sales", database: "shop.db", direction: "written" as const }];
  const [step = "", name = ""] = field.split(".");
  const boxes = ["a", "b", "c", "d"];
  const found = wayOf({ nodes, edges, datasets }, { step, output: "", name }, boxes, "step");
  const names = [...(found?.stops ?? [])].map(([box, stop]) => [box, listed(stop.names)]);
  return { ...found, names: Object.fromEntries(names) as Record<string, string> };
}

test("the way goes up and down from the field, and not down again from its sources", () => {
  const found = way("b.y", "a.x > b.y", "a.x > b.z", "b.y > c.w", "b.z > d.z");
  expect(found.names).toEqual({ a: "x", b: "y", c: "w" });
  expect([found.takes?.("b", "c", ""), found.takes?.("b", "d", "")]).toEqual([true, undefined]);
  expect(found.takes?.("b", "c", "errors")).toBeUndefined();
  expect([...(found.sources?.keys() ?? [])]).toEqual(["made by a"]);
});

test("what lies beyond a hidden place is only perhaps on it, unless a sure way leads there too", () => {
  const found = way(
    "a.x",
    "a.x ~ b.hidden",
    "b.hidden ~ b.y",
    "a.x > b.x",
    "b.y > c.z",
    "b.x > c.z",
  );
  expect(found.names).toEqual({ a: "x", b: "x; perhaps y", c: "z" });
  expect(found.hidden).toEqual(["b hides"]);
});

test("a key leads to the step whose rows it chooses, and no further", () => {
  const found = way("a.x", "a.x | b.rows", "b.rows | c.rows");
  expect(found.names).toEqual({ a: "x", b: "" });
  expect(found.stops?.get("b")?.choosesRows).toBe(true);
  expect(found.takes?.("a", "b", "")).toBe(true);
});

test("an output's own field feeds the column that it writes", () => {
  const found = way("b.x", "a.x > b.x", "a.x > b.column", "a.x > c.column");
  expect(found.names).toEqual({ a: "x", b: "x, column" });
  expect([...(found.targets?.keys() ?? [])]).toEqual(["sales in shop.db"]);
});

test("no step that cannot be planned is said to be beside the way", () => {
  const found = way("a.x", "a.x ~ b.hidden");
  expect(["b", "c", "d"].map((box) => found.stops?.get(box)?.hidden)).toEqual([true, true, true]);
  expect([found.takes?.("a", "c", ""), found.takes?.("c", "d", "")]).toEqual([false, false]);
});

test("a field that is not there has no way", () => {
  expect(way("a.gone", "a.x > b.x").stops).toBeUndefined();
});
