import { expect, test } from "vitest";
import { read } from "../yaml/read";
import { rewrite } from "../yaml/rewrite";
import { get, mappingOf, renameKey, set } from "../yaml/value";
import type { Known } from "./parameters";
import { following } from "./references";
import type { Shape, StepType } from "./types";

const CODE: Shape = { form: "text", kind: "code" };

function type(name: string, setting: string, shape: Shape, language?: string) {
  const outputsFrom = name === "switch" ? setting : undefined;
  const settings = [{ name: setting, description: "", required: false, shape, language }];
  const whole = { name, description: "", settings, keys: [], inputs: [], outputs: [], outputsFrom };
  return [name, whole satisfies StepType] as const;
}

const KNOWN: Known = {
  types: {
    pipeline: new Map([
      type("switch", "cases", { form: "map", value: CODE }),
      type("sql", "sql", CODE, "sql"),
      type("javascript", "script", CODE, "javascript"),
    ]),
    workflow: new Map([type("set", "calculate", { form: "map", value: CODE })]),
  },
  fieldsOf: (source) => [{ name: source === "days" ? "DAY" : "id", type: "text" }],
};

/** Renames or removes a key, as a form does. */
function edited(text: string, path: string[], from: string, to?: string): string {
  const before = read(text).value;
  const map = mappingOf(get(before, ...path));
  const changed = to === undefined ? set(map, [from], undefined) : renameKey(map, from, to);
  return rewrite(text, following(before, set(before, path, changed), KNOWN), false);
}

const CASES = ["transforms", "s", "with", "cases"];
const SWITCH = `transforms:
  s: {type: switch, with: {cases: {big: n > 9, low: n < 2}}, send: {big: copy}}
  a: {type: dummy, from: s.big} # kept
  b: {type: append, from: [s.big, s.low, s.errors]}
`;

test("hops and send follow a case's name, and go with the case", () => {
  expect(edited(SWITCH, CASES, "big", "large")).toBe(SWITCH.replaceAll("big", "large"));
  expect(edited(SWITCH, CASES, "big")).toBe(`transforms:
  s: {type: switch, with: {cases: {low: n < 2}}}
  a: {type: dummy} # kept
  b: {type: append, from: [s.low, s.errors]}
`);
});

test("cases that change places keep their hops", () => {
  const after = read(SWITCH.replace("big: n > 9, low: n < 2", "low: n < 2, big: n > 9")).value;
  expect(following(read(SWITCH).value, after, KNOWN)).toEqual(after);
});

test("a name that would mix a case's hops with others is refused, and mending one moves none", () => {
  for (const name of ["", "main", "errors", "a.b"]) {
    expect(() => edited(SWITCH, CASES, "big", name)).toThrow("cannot be called");
  }
  const wrong = SWITCH.replace("low: n", "errors: n");
  expect(edited(wrong, CASES, "errors", "low")).toBe(SWITCH);
});

test("every form of a parameter follows its name, and nothing that only looks like one", () => {
  // A % stands where the name must change.
  const file = `parameters:
  %: 1
  NEXT: "\${%}+\${%}"
connections:
  shop: {url: "\${path:%}/\${DAYS}/\${env:DAY}/$\${DAY}/:DAY"}
transforms:
  s:
    type: switch
    copies: \${%}
    with:
      cases:
        big: n > :% and t <> ':DAY' and "a:DAY" < :DAYS -- :DAY
  q: {type: sql, from: s, with: {sql: "select x::DAY, \${env:DAY}, :%::text"}}
  field: {type: sql, from: days, with: {sql: "select :DAY"}}
  js: {type: javascript, with: {script: "x = a ? parameter('%') :DAY"}}
  call: {type: pipeline, with: {parameters: {DAY: "\${%}"}}}
  keep: {type: set, with: {parameters: {%: DAY}, keep: true}}
  give: {type: set, with: {parameters: {DAY: DAY}}}
`;
  const before = file.replaceAll("%", "DAY");
  expect(read(edited(before, ["parameters"], "DAY", "SINCE")).value).toEqual(
    read(file.replaceAll("%", "SINCE")).value,
  );
  expect(() => edited(before, ["parameters"], "DAY", "a b")).toThrow("cannot name a parameter");
  expect(() => edited(before, ["parameters"], "DAY", "a-b")).toThrow("cannot become :a-b");
});

test("the actions that set a parameter follow its name", () => {
  const file = `parameters: {N: 0}
actions:
  a: {type: set, with: {calculate: {N: ":N + 1"}}}
  b: {type: command, with: {capture: N}}
`;
  expect(edited(file, ["parameters"], "N", "M")).toBe(file.replaceAll("N", "M"));
});
