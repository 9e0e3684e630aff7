import { expect, type Page } from "@playwright/test";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "./studio";

const FILE = `transforms:
  read: {type: csv-input, with: {file: data/elements.csv}}
  sort:
    type: sort
    from: read
    with:
      by:
        - name
        - weight
`;

/** The page looks at the disk every two seconds. */
const SOON = { timeout: 20_000 };

function hop(from: string, to: string, more = ""): string {
  return `<hop><from>${from}</from><to>${to}</to>${more}</hop>`;
}

function transform(name: string, type: string, x: number, more = ""): string {
  return `<transform><name>${name}</name><type>${type}</type>${more}
    <GUI><xloc>${x}</xloc><yloc>0</yloc></GUI></transform>`;
}

function arrow(page: Page, from: string, to: string) {
  return page.locator(`.react-flow__edge[aria-label*="${from} to ${to}"]`);
}

function row(page: Page, path: string) {
  return page.getByLabel("Files").getByRole("button", { name: path, exact: true });
}

test("a conflict shows lines that have only moved, and two saves at once make none", async ({
  studio,
  page,
}) => {
  await studio.open("p.yaml", FILE);
  await studio.button("YAML").click();
  await page.getByLabel("YAML").fill(`# Mine.\n${FILE}`);
  await studio.button("Save").evaluate((save: HTMLElement) => [save.click(), save.click()]);
  await expect(studio.button("Save")).toBeDisabled();

  await page.getByLabel("YAML").fill(FILE);
  studio.write("p.yaml", FILE.replace("- name\n        - weight", "- weight\n        - name"));
  await studio.button("Save").click();
  await expect(page.locator("tr.on-disk")).toHaveText([/^8−\s+- weight$/]);
  await expect(page.locator("tr.in-page")).toHaveText([/^9\+\s+- weight$/]);
  await studio.shot("diff");
});

test("a file that has changed on disk is run only once it has been shown", async ({
  studio,
  page,
}) => {
  // A hidden page does not look at the disk by itself.
  await page.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  const checked = page.waitForResponse(/api\/check/);
  await studio.open("p.yaml", FILE);
  await checked;
  studio.write("p.yaml", FILE.replace("  sort:", "  theirs:"));
  await studio.button("Run").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was run");
  await expect(studio.box("theirs")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByTestId("status")).toHaveCount(0);
  await expect(studio.button("Run")).toBeEnabled();
  await studio.run("succeeded");
  await expect(studio.counts("theirs")).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("unsaved edits stay with their own folder", async ({ studio, page, browserName }) => {
  test.skip(browserName === "firefox", "its driver cannot change an answer");
  await studio.open("p.yaml", FILE);
  await studio.button("YAML").click();
  await page.getByLabel("YAML").fill(FILE.replace("  sort:", "  mine:"));

  // Another folder is served on the same port.
  await page.route("**/api/folder", async (route) => {
    const folder = (await (await route.fetch()).json()) as object;
    await route.fulfill({ json: { ...folder, id: "another" } });
  });
  await page.reload();
  await expect(studio.box("sort")).toBeVisible();
  await expect(page.getByTitle("unsaved")).toHaveCount(0);

  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await expect(studio.box("mine")).toBeVisible();
  await expect(row(page, "p.yaml").getByTitle("unsaved")).toBeVisible();
});

test("the list and the problems follow what is made and removed on disk", async ({
  studio,
  page,
}) => {
  studio.write("old.yaml", FILE);
  await studio.open("p.yaml", FILE.replace("data/elements.csv", "../late.csv"));
  await expect(studio.box("read").getByLabel("has problems")).toBeVisible();
  await expect(row(page, "old.yaml")).toBeVisible();

  studio.write("../late.csv", "name,weight\nTin,118\n");
  studio.write("new.yaml", FILE);
  rmSync(join(studio.folder, "old.yaml"));
  await expect(studio.box("read").getByLabel("has problems")).toHaveCount(0, SOON);
  await expect(row(page, "new.yaml")).toBeVisible(SOON);
  await expect(row(page, "old.yaml")).toHaveCount(0, SOON);
});

test("the list is a tree for the keyboard, and a name that will not do can be mended", async ({
  studio,
  page,
}) => {
  const long = (end: string) => `zone/load_the_warehouse_for_customer_${end}.yaml`;
  mkdirSync(join(studio.folder, "zone"));
  ["north", "south"].forEach((end) => studio.write(long(end), FILE));
  await page.goto(studio.address);
  await row(page, "sort.yaml").focus();
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await expect(row(page, "zone/")).toBeFocused();
  await expect(row(page, long("north"))).toHaveCount(0);
  await studio.shot("welcome-cards");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("heading", { level: 1 })).toContainText(long("south"));
  await expect(row(page, long("south")).getByText("south.yaml")).toBeInViewport({ ratio: 0.95 });

  await studio.button("New file").click();
  for (const [name, why] of [
    ["../up", "must be inside"],
    ["sort.yaml/inner", "Cannot write sort.yaml/inner.yaml"],
    ["sort", "sort.yaml exists already"],
  ] as const) {
    await page.getByLabel("File name").fill(name);
    await studio.button("Create").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(why);
  }
  await studio.shot("name-taken");
  await page.getByLabel("File name").fill("zone/new");
  await studio.button("Create").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(row(page, "zone/new.yaml")).toHaveAttribute("aria-current", "true");
});

test("a Hop file is drawn without its data, and saved under a name that is free", async ({
  studio,
  page,
}) => {
  const columns = `<filename>\${DATA}/in.csv</filename><header>Y</header>
    <fields><field><name>n</name><type>String</type></field></fields>`;
  const key = "<fields><field><name>n</name><ascending>Y</ascending></field></fields>";
  studio.write("report.yaml", FILE);
  await studio.open(
    "report.hpl",
    `<pipeline><info><parameters><parameter><name>DATA</name><default_value>data</default_value>
    </parameter></parameters></info><order>${hop("read", "sort")}</order>
    ${transform("read", "CSVInput", 0, columns)}${transform("sort", "SortRows", 150, key)}</pipeline>`,
  );
  await expect(arrow(page, "read", "sort")).toHaveCount(1);
  await expect(studio.box("read (csv-input)").getByLabel("has problems")).toBeVisible();
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("data/in.csv: no such file");

  await studio.button("Save as YAML").click();
  await expect(page.getByRole("dialog")).toContainText("report.yaml exists already");
  await studio.shot("hop-without-data");
  await page.getByLabel("File name").fill("mine");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("mine.yaml");
  expect(studio.read("mine.yaml")).toContain("${DATA}/in.csv");
  expect(studio.read("report.yaml")).toBe(FILE);
});

test("a Hop file that cannot be translated is drawn as Hop has it, until it can", async ({
  studio,
  page,
}) => {
  const pipeline = (type: string) => `<pipeline>
    <order>${hop("read", "keep")}${hop("keep", "off", "<enabled>N</enabled>")}</order>
    ${transform("read", type, 0)}${transform("keep", "Dummy", 150)}${transform("off", "Dummy", 300)}
    </pipeline>`;
  await studio.open("sap.hpl", pipeline("SapInput"));
  await expect(page.locator(".react-flow__edge")).toHaveCount(1);
  await expect(studio.box("read").getByLabel("has problems")).toBeVisible();
  await expect(studio.button("Save as YAML")).toHaveCount(0);
  await studio.button("Show why").click();
  await expect(page.getByRole("tabpanel")).toContainText("the type SapInput is not supported");
  await studio.box("read").click();
  await studio.shot("hop-sketch");
  studio.write("sap.hpl", pipeline("RowGenerator"));
  await expect(studio.button("Save as YAML")).toBeVisible(SOON);

  const action = (name: string, type: string) =>
    `<action><name>${name}</name><type>${type}</type></action>`;
  await studio.open(
    "sap.hwf",
    `<workflow><actions>${action("stop", "ABORT")}${action("Start", "SPECIAL")}${action("call", "SAP")}</actions>
    <hops>${hop("Start", "call", "<unconditional>Y</unconditional>")}
    ${hop("call", "stop", "<evaluation>N</evaluation>")}</hops></workflow>`,
  );
  await expect(arrow(page, "Start", "call")).toHaveCount(1);
  await expect(arrow(page, "call", "stop")).toHaveCount(1);
  await expect(page.locator(".react-flow__edge")).toHaveCount(2);
  await expect(studio.box("call").getByLabel("has problems")).toBeVisible();
});
