import { expect } from "@playwright/test";
import { test } from "./studio";

const FILE = `# Heavy elements.
transforms:
  read: {type: csv-input,   with: {file: 'data/elements.csv'}} # the source

  # Only these count.
  heavy:
    type: filter
    from: read
    with: {where: weight > 200}
  sort: {type: sort, from: heavy, with: {by: [name]}}
layout:
  read: [0, 0]
  heavy: [200, 0]
  sort: [400, 0]
`;

test("edits touch only their own lines, and can be undone", async ({ studio, page }) => {
  await studio.open("p.yaml", FILE);
  await studio.box("heavy").click();
  await studio.setting("where").fill("weight > 100");
  await studio.save();
  const edited = FILE.replace("> 200", "> 100");
  expect(studio.read("p.yaml")).toBe(edited);

  await studio
    .box("read")
    .dragTo(page.locator(".canvas"), { targetPosition: { x: 150, y: 80 }, steps: 5 });
  await studio.save();
  expect(studio.read("p.yaml")).not.toBe(edited);
  expect(studio.read("p.yaml").replace(/read: \[.*/, "read: [0, 0]")).toBe(edited);

  await studio.box("heavy").click();
  await page.keyboard.press("Delete");
  await expect(studio.box("heavy")).toHaveCount(0);
  for (const key of ["z", "z", "z", "y"]) {
    await page.keyboard.press(`Control+${key}`);
  }
  await studio.save();
  expect(studio.read("p.yaml")).toBe(edited);
});

test("problems show as they are made, settings offer fields, and rows can be previewed meanwhile", async ({
  studio,
  page,
}) => {
  await studio.open("p.yaml", FILE);
  await studio.box("sort").click();
  await expect(page.locator("datalist option")).toHaveCount(5);
  await expect(studio.setting("by 1")).toHaveAttribute("list", "incoming-fields");
  await studio.setting("by 1").fill("nmae");
  await expect(studio.box("sort").getByLabel("has problems")).toBeVisible();
  await expect(page.getByLabel("Inspector")).toContainText('did you mean "name"?');
  await studio.button("More for by 1").click();
  await page.getByRole("tab", { name: "Problems" }).click();
  await studio.shot("problems");

  await studio.box("heavy").click();
  await studio.button("Preview rows").click();
  await expect(page.getByRole("tabpanel")).toContainText("Mercury");
  await studio.setting("where").click();
  await studio.shot("preview");
  await studio.button("YAML").click();
  await expect(page.getByLabel("YAML")).toHaveValue(/nmae/);
  await studio.shot("yaml");
  expect(studio.read("p.yaml")).toBe(FILE);
});

test("a pipeline can be drawn with the keyboard alone", async ({ studio, page }) => {
  await studio.open("p.yaml", FILE);
  await page.keyboard.press("/");
  await page.keyboard.type("dummy\n");
  await page.keyboard.press("F2");
  await page.keyboard.type("end\n");
  await studio.box("sort").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("c");
  await page.keyboard.press("Enter");
  await studio.save();
  expect(studio.read("p.yaml")).toContain("  end:\n    type: dummy\n    from: sort\n");
  expect(studio.read("p.yaml")).toContain("sort: [400, 10]");
  await page.keyboard.press("l");
  await expect(studio.button("Save")).toBeEnabled();
  await studio.save();
  expect(studio.read("p.yaml")).toContain("sort: [360, 0]\n  end: [540, 0]");
  await page.keyboard.press("?");
  await studio.shot("keys");
});

test("unsaved edits survive a reload, and a file changed on disk is not overwritten unasked", async ({
  studio,
  page,
}) => {
  await studio.open("p.yaml", FILE);
  studio.write("p.yaml", FILE.replace("> 200", "> 150"));
  await studio.box("heavy").click();
  await expect(studio.setting("where")).toHaveValue("weight > 150");
  await studio.setting("where").fill("weight > 100");
  const theirs = FILE.replace("> 200", "> 1");
  studio.write("p.yaml", theirs);
  await page.reload();
  await studio.box("heavy").click();
  await expect(studio.setting("where")).toHaveValue("weight > 100");

  await studio.button("Save").click();
  await expect(page.getByRole("dialog")).toContainText("has changed on disk");
  await studio.shot("conflict");
  expect(studio.read("p.yaml")).toBe(theirs);
  await studio.button("Overwrite it").click();
  await expect(studio.button("Save")).toBeDisabled();
  expect(studio.read("p.yaml")).toContain("weight > 100");
});

test("clearing a box and typing again leaves no trace, and keys in a form stay there", async ({
  studio,
  page,
}) => {
  const file = `transforms:
  g:
    type: grid
    with:
      # As agreed.
      fields: {a: text, b: text}
      rows: [[x, y]]
  l:
    type: limit
    with:
      rows: 5 # keep small
    from: g
`;
  await studio.open("p.yaml", file);
  await studio.box("l").click();
  await studio.setting("rows").fill("");
  await studio.setting("rows").fill("7");
  await studio.box("g").click();
  await studio.setting("rows 1 b").fill('""');
  await studio.button("Add to fields").focus();
  await page.keyboard.press("Backspace");
  await studio.save();
  await studio.shot("grid");
  expect(studio.read("p.yaml")).toBe(file.replace("5 #", "7 #").replace("y]", '""]'));
});

test("a Hop file is shown as it runs, and can be saved as YAML", async ({ studio, page }) => {
  const file = `<pipeline><order><hop><from>g</from><to>d</to><enabled>Y</enabled></hop></order>
    <transform><name>g</name><type>RowGenerator</type><limit>3</limit><GUI><xloc>0</xloc></GUI></transform>
    <transform><name>d</name><type>Dummy</type><GUI><xloc>150</xloc></GUI></transform></pipeline>`;
  await studio.open("old.hpl", file);
  await studio.run("succeeded");
  await expect(studio.counts("d")).toHaveText(["3", "3"]);
  await studio.shot("hop");
  await studio.button("Save as YAML").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("old.yaml");
  expect(studio.read("old.yaml")).toContain("type: generate");
  expect(studio.read("old.hpl")).toBe(file);
});

test("names and values are shown as text", async ({ studio, page }) => {
  const name = `<b id="made">it's</b>`;
  await studio.open(
    "p.yaml",
    `transforms:
  ${JSON.stringify(name)}: {type: generate, with: {rows: 1, fields: {"<i id=made>": "<u id=made>"}}}
  __proto__: {type: dummy, from: ${JSON.stringify(name)}}
`,
  );
  await studio.box("__proto__").click();
  await studio.button("Preview rows").click();
  await expect(page.getByRole("cell", { name: "<u id=made>" })).toBeVisible();
  await studio.run("succeeded");
  await expect(studio.box(name)).toContainText(name);
  await expect(page.locator("#made")).toHaveCount(0);
});

test("every type has a form", async ({ studio, page }) => {
  await studio.open("p.yaml", "transforms:\n");
  const types = page.getByLabel("Palette").getByRole("button");
  await expect(types.first()).toBeVisible();
  for (const type of await types.all()) {
    await type.click();
    await expect(studio.setting("Name")).toHaveValue(await type.innerText());
    await expect(page.getByLabel("Inspector")).not.toContainText("only the YAML view");
  }
});
