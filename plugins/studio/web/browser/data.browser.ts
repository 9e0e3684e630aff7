import { expect, type Locator } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type Studio } from "./studio";

const MILLRACE = join(import.meta.dirname, "../../../../millrace");

/** Runs a file of the studio's folder, and returns what it prints. */
function run(studio: Studio, name: string, text?: string): string {
  if (text !== undefined) {
    studio.write(name, text);
  }
  return execFileSync(MILLRACE, ["run", name], {
    cwd: studio.folder,
    env: { ...process.env, MILLRACE_HISTORY: join(studio.folder, "../history") },
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Returns the rows that a pipeline's only box gives, as CSV. */
function rowsOf(studio: Studio, file: string, box: string): string {
  const print = `transforms:\n  print: {type: csv-output, from: ${box}, with: {file: "-"}}\n`;
  return run(studio, `${file}.yaml`, studio.read(file).replace("transforms:\n", print));
}

function press(studio: Studio, name: string): Promise<void> {
  return studio.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

async function pick(studio: Studio, ...names: string[]): Promise<void> {
  await studio.page.locator(".sidebar").getByRole("button", { name: "Start from data" }).click();
  for (const name of names) {
    await press(studio, name);
  }
}

function column(studio: Studio, name: string): Locator {
  return studio.page.getByRole("dialog").locator(`tbody[aria-label="${name}"]`);
}

async function create(studio: Studio, name: string): Promise<void> {
  await press(studio, "New pipeline");
  await studio.page.getByLabel("File name").fill(name);
  await press(studio, "Create");
}

test("an untidy export is settled by clicks, and its new pipeline reads what was shown", async ({
  studio,
  page,
}) => {
  const lines = [
    "id;Name;day;amount;zip",
    "1;Müller;01/02/2024;1.234,50;01234",
    "2;<b>Bär</b>;n/a;2,50;99501",
    "3;Öz;05/04/2024",
    "4;Öz;03/04/2024;3,00;10001",
    "Total;;;1.240,00;",
  ];
  writeFileSync(join(studio.folder, "export.csv"), lines.join("\r\n"), "latin1");
  await page.goto(studio.address);
  await pick(studio);
  await expect(studio.button("export.csv")).toBeVisible();
  await studio.shot("data-files");
  await press(studio, "export.csv");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("looks like totals");
  await studio.shot("data-refused");
  await press(studio, "skip-footer: 1");
  await press(studio, "encoding: windows-1252");
  await expect(page.getByRole("dialog")).toContainText("3 rows, 5 columns, and 1 bad row");
  await expect(page.getByLabel("Bad rows")).toContainText("line 4 3;Öz;05/04/2024");
  await studio.shot("data-profile");
  await press(studio, "ragged: true");
  await expect(page.getByRole("dialog")).toContainText("4 rows, 5 columns");
  await expect(column(studio, "Name")).toContainText("<b>Bär</b>");
  await expect(column(studio, "amount")).toContainText("2.50 to 1234.50");
  await expect(column(studio, "zip")).toContainText("01234 has a leading zero line 2");
  await column(studio, "day").getByLabel("Month first").click();
  await expect(column(studio, "day")).toContainText("2024-01-02 to 2024-05-04");
  await column(studio, "day").getByLabel("Day first").click();
  await expect(column(studio, "day")).toContainText("2024-02-01 to 2024-04-05");
  await expect(column(studio, "day").locator(".figure")).toHaveText(["1", "3"]);

  await create(studio, "load");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("exists already");
  await studio.shot("data-settled");
  await page.getByLabel("File name").fill("jobs/export");
  await press(studio, "Create");
  await expect(studio.setting("Name").first()).toHaveValue("export");
  expect(rowsOf(studio, "jobs/export.yaml", "export").split("\n")).toEqual([
    "id,Name,day,amount,zip",
    "1,Müller,2024-02-01,1234.50,01234",
    "2,<b>Bär</b>,,2.50,99501",
    "3,Öz,2024-04-05,,",
    "4,Öz,2024-04-03,3.00,10001",
    "",
  ]);
});

test("a file with an odd name is added to a pipeline in another folder, in one edit", async ({
  studio,
  page,
}) => {
  const name = `it's "\${A}" [1]*.csv`;
  studio.write(name, '\ufeffid,amount\n1,"1,250"\n2,"2,500"\n');
  mkdirSync(join(studio.folder, "jobs"));
  const before = "transforms:\n  # Kept.\n  other: {type: csv-input, with: {file: x.csv}}\n";
  await studio.open("jobs/a.yaml", before);
  await studio.box("other").click();
  await pick(studio, "examples", name);
  await column(studio, "amount").getByLabel("Decimal point").click();
  await expect(column(studio, "amount")).toContainText("1250 to 2500");
  // Keys do not reach the box that is selected behind the dialog.
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).press("Delete");
  await press(studio, "Add to this pipeline");
  await expect(studio.setting("Name").first()).toHaveValue("it s A 1");
  await expect(studio.box("it s A 1")).toBeInViewport();
  await studio.shot("data-added");
  await studio.save();
  expect(studio.read("jobs/a.yaml")).toContain(before);
  studio.write("jobs/b.yaml", studio.read("jobs/a.yaml").replace(/ {2}other: .*\n/g, ""));
  expect(rowsOf(studio, "jobs/b.yaml", "it s A 1")).toBe("id,amount\n1,1250\n2,2500\n");
  await page.keyboard.press("Control+z");
  await studio.save();
  expect(studio.read("jobs/a.yaml")).toBe(before);
});

test("a table of a SQLite file is chosen, and one without an end is stopped", async ({
  studio,
  page,
}) => {
  run(
    studio,
    "make.yaml",
    `actions:
  make:
    type: sql
    with:
      url: shop.db
      create: true
      sql: |
        create table orders (id integer, note text);
        insert into orders values (7, 'a'), (8, null);
        create view endless as
          with recursive n(i) as (select 1 union all select i + 1 from n) select i from n;
`,
  );
  await page.goto(studio.address);
  await pick(studio, "shop.db");
  await expect(page.getByRole("dialog")).toContainText("Reading all the rows");
  await studio.shot("data-reading");
  const ended = page.waitForResponse(/api\/profile-data/);
  await press(studio, "Stop");
  expect((await ended).status()).toBe(409);
  await expect(page.getByRole("dialog")).toContainText("Stopped before the last row");
  await page.getByRole("dialog").getByRole("combobox").selectOption("orders");
  await expect(column(studio, "id")).toContainText("7 to 8");
  await create(studio, "orders-of-shop");
  await expect(studio.box("orders")).toBeVisible();
  expect(rowsOf(studio, "orders-of-shop.yaml", "orders")).toBe("id,note\n7,a\n8,\n");
});

test("a workbook's sheet, and rows inside zipped JSON, are found", async ({ studio, page }) => {
  studio.write("reply.json", '{"page": 1, "items": [{"id": 1}, {"id": 2}]}');
  run(studio, "zip.yaml", "actions:\n  zip: {type: files, with: {zip: reply.json, to: drop.zip}}");
  await page.goto(studio.address);
  await pick(studio, "data", "prices.xlsx");
  await expect(page.getByRole("dialog").getByLabel(/^Sheet/)).not.toHaveValue("");
  await expect(page.getByRole("dialog")).toContainText("Commonest values");
  await studio.shot("data-sheet");
  for (const name of ["Choose other data", "examples", "drop.zip", "reply.json", "rows: items"]) {
    await press(studio, name);
  }
  await expect(page.getByRole("dialog")).toContainText("2 rows, 1 column");
  await create(studio, "items");
  await expect(studio.box("reply")).toBeVisible();
  expect(rowsOf(studio, "items.yaml", "reply")).toBe("id\n1\n2\n");
});

test("paths are picked for an input and a new output, from the pipeline's own folder", async ({
  studio,
  page,
}) => {
  await studio.open(
    "nightly/a.yaml",
    "transforms:\n  read: {type: csv-input}\n  write: {type: csv-output, from: read}\n",
  );
  const browse = page.getByLabel("Inspector").getByRole("button", { name: "Browse" });
  await studio.box("read").click();
  await browse.click();
  await press(studio, "examples");
  await press(studio, "data");
  await expect(studio.button("sales.csv")).toBeVisible();
  await studio.shot("data-picker");
  await page.getByLabel("Filter by name").fill("ELEM");
  await expect(page.getByRole("dialog").getByLabel("Contents")).toHaveText(/^elements.csv[^.]*$/);
  await page.getByLabel("Filter by name").press("Enter");
  await expect(studio.setting("file").first()).toHaveValue("../data/elements.csv");
  await browse.click();
  await expect(studio.button("sales.csv")).toBeVisible();
  await press(studio, "Cancel");
  await expect(browse).toBeFocused();

  await studio.box("write").click();
  await browse.click();
  await press(studio, "examples");
  await press(studio, "warehouse");
  await page.getByLabel("New name").fill("copy.csv");
  await press(studio, "Use this name");
  await expect(studio.setting("file").first()).toHaveValue("../warehouse/copy.csv");
  await studio.run("succeeded");
  expect(studio.read("warehouse/copy.csv")).toContain("Hydrogen");
});

test("a named connection's table goes into a pipeline elsewhere, unless the name is taken there", async ({
  studio,
  page,
}) => {
  studio.write("connections.yaml", "shop: {url: shop.db}\n");
  studio.write("nightly/connections.yaml", "shop: {url: other.db}\n");
  run(
    studio,
    "fill.yaml",
    `transforms:
  rows: {type: grid, with: {fields: {id: integer}, rows: [[7], [8]]}}
  write: {type: table-output, from: rows, with: {connection: shop, table: orders, create: true}}
`,
  );
  await page.goto(studio.address);
  await pick(studio, "Table", "shop");
  await expect(studio.button("orders")).toBeVisible();
  await studio.shot("data-tables");
  await press(studio, "orders");
  await expect(column(studio, "id")).toContainText("7 to 8");
  await create(studio, "nightly/orders");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("another connection");
  await page.getByLabel("File name").fill("jobs/orders");
  await press(studio, "Create");
  await expect(studio.box("orders")).toBeVisible();
  expect(rowsOf(studio, "jobs/orders.yaml", "orders")).toBe("id\n7\n8\n");
});
