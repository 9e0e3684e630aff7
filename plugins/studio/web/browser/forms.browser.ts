import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./studio";

const FILE = `transforms:
  g:
    type: grid
    with:
      fields: {case: integer, unit price: text}
      rows:
        - [1, x] # first
        - [2, y]
  keep:
    type: filter
    with:
      # As agreed.
      where: '"case" > 0' # not zero
    from: g
  sort: {type: sort, from: keep, with: {by: [case, unit price]}}
layout: {g: [0, 0], keep: [200, 0], sort: [400, 0]}
`;

function inForm(page: Page, button: string): Locator {
  return page.getByLabel("Inspector").getByRole("button", { name: button, exact: true });
}

function offered(box: Locator): Promise<string[]> {
  return box.evaluate(({ list }: HTMLInputElement) =>
    [...(list?.options ?? [])].map(({ value }) => value),
  );
}

test("a grid's values follow their fields, and null is null", async ({ studio, page }) => {
  await studio.open("p.yaml", FILE);
  await studio.box("g").click();
  await inForm(page, "Move up").nth(1).click();
  await expect(studio.setting("rows 1 case")).toHaveValue("1");
  await studio.button("Add to fields").click();
  await page.keyboard.type("note\n");
  await studio.setting("fields 3").selectOption("text");
  await studio.setting("rows 1 note").pressSequentially("nullable");
  await studio.setting("rows 2 note").pressSequentially('"null"');
  await studio.setting("rows 2 case").fill("null");
  await studio.shot("forms-grid");
  await inForm(page, "Remove").first().click();
  await studio.save();
  expect(studio.read("p.yaml")).toContain(`{case: integer, note: text}
      rows:
        - [1, nullable] # first
        - [null, "null"]
`);
});

test("the keyboard goes between a box and its settings, and deletes only on the canvas", async ({
  studio,
  page,
}) => {
  const { keyboard } = page;
  await studio.open("p.yaml", FILE);
  await studio.box("g").click();
  await studio.setting("fields 2 name").press("Enter");
  await expect(studio.setting("fields 2 name")).toBeFocused();
  await studio.box("sort").click();
  await inForm(page, "Remove").last().click();
  await expect(studio.button("Add to by")).toBeFocused();
  await keyboard.press("Backspace");
  await page.getByRole("tab", { name: "Problems" }).click();
  await keyboard.press("Delete");
  await studio.box("sort").click();
  await keyboard.press("?");
  await keyboard.press("Control+z");
  await keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await keyboard.press("/");
  await keyboard.type("hop-");
  await expect(page.getByLabel("Palette")).not.toContainText("Hop ");
  await page.getByLabel("Search transforms").fill("limit");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(studio.box("Limit")).toBeFocused();
  await keyboard.press("Enter");
  await keyboard.type("12");
  await keyboard.press("Escape");
  await expect(studio.box("Limit")).toBeFocused();
  await studio.save();
  expect(studio.read("p.yaml")).toContain(
    "{by: [case]}}\n  Limit:\n    type: limit\n    with:\n      rows: 12",
  );
  await keyboard.press("Backspace");
  await expect(studio.box("Limit")).toHaveCount(0);

  await studio.button("Runs").click();
  await keyboard.press("Control+z");
  await studio.button("Editor").click();
  await expect(studio.box("sort")).toBeVisible();
  await expect(studio.box("Limit")).toHaveCount(0);
});

test("an emptied setting keeps its comments, and its form stands still while it is retyped", async ({
  studio,
  page,
}) => {
  const inspector = page.getByLabel("Inspector");
  const places = () =>
    Promise.all(
      [studio.setting("where"), inspector.locator("summary").first()].map((each) =>
        each.boundingBox(),
      ),
    );
  await studio.open("p.yaml", FILE);
  await studio.box("keep").click();
  await expect(inspector).toContainText("No problems");
  const before = await places();
  await studio.setting("where").fill("");
  await expect(inspector.locator(".problem")).toBeVisible();
  expect(await places()).toEqual(before);

  await studio.box("g").click();
  await studio.setting("rows 2 case").fill("3");
  await studio.box("keep").click();
  await studio.setting("where").fill("cas > 1");
  await expect(inspector.locator(".problem")).toContainText("did you mean");
  await studio.shot("forms-problem");
  await studio.setting("where").fill("1 < ");
  await inForm(page, "case").click();
  await expect(inspector).toContainText("No problems");
  expect(await places()).toEqual(before);
  await inspector.locator("summary").first().click();
  await expect(studio.setting("copies")).toBeVisible();
  await studio.save();
  expect(studio.read("p.yaml")).toBe(
    FILE.replace('"case" > 0', '1 < "case"').replace("[2,", "[3,"),
  );
});

test("each setting offers the fields that are right for it, in its own language", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `transforms:
  a: {type: generate, send: copy, with: {rows: 1, fields: {id: 1, unit price: 2}}}
  b: {type: generate, with: {rows: 1, fields: {key: 1}}}
  join: {type: join, from: {left: a, right: b}, with: {kind: cross}}
  script: {type: javascript, from: a, with: {script: "const x = 1"}}
  query: {type: table-query, from: a, with: {url: none.db, sql: "select"}}
`,
  );
  await studio.box("join").click();
  await studio.button("Add to keys").click();
  await expect(studio.setting("keys 1 name")).toHaveAttribute("placeholder", "left field");
  await expect(studio.setting("keys 1")).toHaveAttribute("placeholder", "right field");
  await expect.poll(() => offered(studio.setting("keys 1 name"))).toEqual(["id", "unit price"]);
  await expect.poll(() => offered(studio.setting("keys 1"))).toEqual(["key"]);
  await page.keyboard.type("id");
  await studio.setting("keys 1").fill("key");
  await studio.setting("kind").selectOption("left");
  await studio.shot("forms-join");

  await studio.box("script").click();
  await studio.setting("script").fill("const x = ");
  await inForm(page, "unit price").click();
  await studio.box("query").click();
  await inForm(page, "unit price").click();
  await expect(studio.setting("sql")).toHaveValue('select :"unit price"');
  await studio.save();
  expect(studio.read("p.yaml")).toContain("keys: {id: key}");
  expect(studio.read("p.yaml")).toContain('const x = field(\\"unit price\\")');
});

test("a secret gets into the file only as a reference", async ({ studio, page }) => {
  await studio.open(
    "p.yaml",
    `transforms:
  table: {type: table-input, with: {url: none.db, table: t}}
  csv: {type: csv-input, with: {file: data/elements.csv, headers: {Accept: text/csv, Other: abc}}}
`,
  );
  await studio.box("table").click();
  await studio.setting("password").pressSequentially("hunter2");
  await studio.shot("forms-secret");
  await expect(studio.button("Save")).toBeDisabled();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("alert")).toContainText("not written to the file");
  await studio.setting("password").pressSequentially("${env:PW}");

  await studio.box("csv").click();
  await studio.setting("file").first().fill("");
  await studio.setting("file").first().pressSequentially("none://me:hunter2@host/a.csv");
  await studio.setting("headers 1").fill("text/plain");
  await studio.setting("headers 2 name").fill("Authorization");
  await page.keyboard.press("Enter");
  await expect(studio.setting("headers 2 name")).toHaveValue("Other");
  await studio.button("Add to headers").click();
  await page.keyboard.type("X-Token");
  await page.keyboard.press("Tab");
  await page.keyboard.type("${T}");
  await studio.save();
  expect(studio.read("p.yaml")).toContain("{file: none://me@host/a.csv,");
  expect(studio.read("p.yaml")).toContain('table: t, password: "${env:PW}"}');
  expect(studio.read("p.yaml")).toContain('{Accept: text/plain, Other: abc, X-Token: "${T}"}');

  await studio.box("table").click();
  await studio.button("Or use a connection").click();
  await expect(studio.button("Connections")).toHaveAttribute("aria-pressed", "true");
});

test("a file's plain secrets are masked and kept, and no new one joins them", async ({
  studio,
  page,
}) => {
  const file = (database: string, password: string) => `parameters:
  DB_PASSWORD:
  WORD: hunter1
transforms:
  a: {type: table-input, with: {url: "none://u:hunter2@h/${database}", password: ${password}}}
  b: {type: table-input, with: {url: none.db, table: t, password: "\${WORD}"}}
`;
  await studio.open("p.yaml", file("one", "hunter3"));
  await expect(studio.setting("parameters 2")).toHaveValue("••••••••");
  await studio.setting("parameters 1").fill("hunter4");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("alert")).toContainText("For DB_PASSWORD, type");
  await studio.shot("forms-secret-default");

  await studio.box("a").click();
  await expect(studio.setting("password")).toHaveValue("••••••••");
  await expect(studio.setting("url")).toHaveValue("none://u:••••••••@h/one");
  await studio.shot("forms-secret-kept");
  await studio.setting("url").fill("none://u:••••••••@h/two");
  await studio.setting("password").fill("");
  await studio.setting("password").pressSequentially("${env:PW}");
  await studio.save();
  expect(studio.read("p.yaml")).toBe(file("two", '"${env:PW}"'));

  await studio.setting("url").fill("none://u:hun/ter@5@h/three");
  await studio.setting("table").fill("none://h;password=hunter6");
  await studio.save();
  expect(studio.read("p.yaml")).toContain("none://u@h/three");
  expect(studio.read("p.yaml")).not.toContain("hunter6");
});

test("in the YAML view the caret goes to a problem, and to what is undone", async ({
  studio,
  page,
}) => {
  const text = FILE.replace("by: [case", "by: [nope");
  await studio.open("p.yaml", text.replaceAll("\n", "\r\n"));
  await studio.button("YAML").click();
  const area = page.getByLabel("YAML");
  const caret = () => area.evaluate(({ selectionStart }: HTMLTextAreaElement) => selectionStart);
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.getByRole("tabpanel").getByRole("button", { name: "nope" }).click();
  await expect(area).toBeFocused();
  const start = text.indexOf("sort: {type");
  expect(await caret()).toBe(start);

  const before = await area.boundingBox();
  await page.keyboard.type("[x");
  await expect(page.getByText("Not valid YAML, so")).toBeVisible();
  expect((await area.boundingBox())?.y).toBe(before?.y);
  await studio.shot("forms-yaml");
  await page.keyboard.press("Control+z");
  await expect(area).toHaveValue(text);
  expect(await caret()).toBe(start);
  await page.keyboard.press("Control+y");
  expect(await caret()).toBe(start + 2);
});
