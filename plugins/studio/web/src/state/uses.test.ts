import { expect, test } from "vitest";
import { mayUse } from "./uses";

const UNSAVED = ["p.yaml", "child.yaml", "db/connections.yaml"];
const PLAIN = { path: "p.yaml", text: "file: a.csv", kind: "pipeline" } as const;

test("a pipeline that names no other file uses only those that are found without a name", () => {
  expect(mayUse(PLAIN, UNSAVED)).toEqual(["db/connections.yaml"]);
});

test("a workflow, or a pipeline that names a file in its text or a value, may use any", () => {
  const flags = { fallback: null, fromEnvironment: false, required: true, secret: false };
  const choices = {
    parameters: [{ name: "CHILD", given: "other.yml", ...flags }],
    environments: [],
    usualEnvironment: null,
    notRemembered: null,
  };
  for (const change of [{ kind: "workflow" } as const, { text: "file: a.yaml" }, { choices }]) {
    expect(mayUse({ ...PLAIN, ...change }, UNSAVED)).toEqual(UNSAVED.slice(1));
  }
});
