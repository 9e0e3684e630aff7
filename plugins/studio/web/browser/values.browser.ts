import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type Studio } from "./studio";

const PROJECT = `default: dev
environments:
  dev:
    parameters: {ROWS: 2}
    connections: {db: {url: "\${DB}"}}
  prod:
    parameters: {ROWS: 5}
    connections: {db: {url: prod.db}}
`;

const SLOW = `transforms:
  rows: {type: generate, with: {rows: 1000000}}
  a name that is far too long for the column in which it has to stand, and goes on:
    {type: delay, from: rows, with: {per-row: 10ms}}
`;

const APPEND = `transforms:
  rows: {type: generate, with: {rows: 1, fields: {word: one}}}
  write: {type: csv-output, from: rows, with: {file: out.csv, append: true}}
`;

function stored(studio: Studio): string {
  return readdirSync(join(studio.folder, "../history"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join();
}

async function edit(studio: Studio, box: string, setting: string, text: string): Promise<void> {
  await studio.box(box).click();
  await studio.setting(setting).fill(text);
}

const bar = (page: Page) => page.getByRole("region", { name: "Values" });

test("a double click, or a key that is held, runs once", async ({ studio, page }) => {
  await studio.open("append.yaml", APPEND);
  await edit(studio, "rows", "rows", "2");
  await studio.button("Run").dblclick();
  await expect(page.getByTestId("status")).toContainText("succeeded");
  await expect(studio.button("Run")).toBeEnabled();
  // The second half of a slow double click, after the run's end.
  await studio.button("Run").dispatchEvent("click", { detail: 2 });

  await edit(studio, "rows", "rows", "3");
  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  await expect(studio.counts("write")).toHaveText(["3", "3"]);
  await expect(studio.button("Run")).toBeEnabled();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.up("Control");

  await edit(studio, "rows", "rows", "1");
  await studio.run("succeeded");
  await expect(studio.counts("write")).toHaveText(["1", "1"]);
  await expect.poll(() => studio.read("out.csv")).toBe(`word\n${"one\n".repeat(6)}`);
  await expect(page.getByText("changed on disk")).toHaveCount(0);
});

test("a run is seen from another file, page and tab, and its table fits", async ({
  studio,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await studio.open("slow.yaml", SLOW);
  const other = await page.context().newPage();
  await other.goto(studio.address);
  await page.bringToFront();
  await studio.button("Run").dblclick({ delay: 120 });
  await expect(page.getByTestId("status")).toContainText("running");
  await expect(page.locator("[data-transform] td:last-child").last()).toBeInViewport({
    ratio: 0.95,
  });
  await studio.shot("long-name");

  await studio.open("load.yaml");
  await expect(studio.button("Show the latest run")).toHaveText("slow.yaml running");
  await expect(studio.button("Run")).toBeInViewport({ ratio: 0.95 });
  await studio.shot("elsewhere");
  await studio.button("Connections").click();
  await expect(studio.button("Undo")).toHaveCount(0);
  await studio.button("Show the latest run").click();
  await expect(page.getByTestId("status")).toContainText("running");

  await other.bringToFront();
  await other.getByRole("button", { name: "Stop", exact: true }).click();
  await other.close();
  await expect(page.getByTestId("status")).toContainText("cancelled");
});

test("a page that loses the studio says so, and finds its run again", async ({ studio, page }) => {
  await studio.open("slow.yaml", SLOW);
  await studio.run("running");
  await page.evaluate(() => {
    const reach = fetch;
    window.fetch = (...question) =>
      document.body.dataset.cut ? Promise.reject(new Error("cut off")) : reach(...question);
    document.body.dataset.cut = "yes";
  });
  await expect(page.getByRole("banner")).toContainText("The studio does not answer");
  await expect(page.getByTestId("status")).toHaveCount(0);
  const words = page.getByRole("banner").getByText("The studio does not answer");
  expect(await words.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await studio.shot("gone");
  await page.evaluate(() => delete document.body.dataset.cut);
  await studio.button("Stop").click();
  await expect(page.getByTestId("status")).toContainText("cancelled");
});

test("a workflow asks about unsaved files, and shows a forgiven failure and the log", async ({
  studio,
  page,
}) => {
  studio.write(
    "w.yaml",
    `parameters:
  API_TOKEN: open-sesame
actions:
  try: {type: abort, with: {message: the totals differ}, on-failure: load}
  load: {type: pipeline, with: {file: child.yaml, parameters: {WORD: "\${API_TOKEN}"}}}
  say: {type: log, with: {message: "done with \${API_TOKEN}"}}
  never mind: {type: success}
`,
  );
  await studio.open(
    "child.yaml",
    `parameters:
  WORD: x
transforms:
  rows: {type: generate, with: {rows: 1, fields: {word: "\${WORD}"}}}
  show: {type: log, from: rows, with: {message: seen, rows: 5000}}
`,
  );
  await edit(studio, "rows", "rows", "4000");
  await studio.open("w.yaml");
  await studio.button("Run").click();
  await expect(page.getByLabel("Save child.yaml first")).toBeChecked();
  await studio.shot("unsaved");
  await page.getByRole("dialog").getByRole("button", { name: "Run" }).click();
  await expect(page.getByTestId("status")).toContainText("succeeded");
  await expect(page.getByRole("cell", { name: /the totals differ/ })).toBeVisible();
  await studio.shot("forgiven");
  await page.getByRole("tab", { name: "Output" }).click();
  await expect(page.getByRole("region", { name: "Log" })).toContainText(
    /earlier lines are left out.*seen: row 4000: word = "\*\*\*".*say: done with \*\*\*/s,
  );
  await studio.shot("log");
});

test("values are given in the page, make a preview old, and are remembered but for secrets", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `parameters:
  WORD:
  TAIL: "!"
  KEYS: [word, tail]
  HUSH:
connections:
  shop: {url: "jdbc:postgresql://127.0.0.1/unused", password: "\${HUSH}"}
transforms:
  rows: {type: generate, with: {rows: 1, fields: {word: "\${WORD}", tail: "<\${TAIL}>", n: 1}}}
  count: {type: group, from: rows, with: {by: "\${KEYS}", aggregates: {rows: count(*)}}}
`,
  );
  await expect(bar(page)).toContainText("Needs WORD, HUSH");
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.getByRole("tabpanel")).toHaveText("No problems.");
  await studio.box("count").click();
  await studio.button("Preview rows").click();
  await expect(studio.button("Give values…")).toBeVisible();
  await studio.shot("needs");
  await studio.button("Give values…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("WORD").fill("hello");
  await dialog.getByLabel("TAIL").fill('""');
  await dialog.getByLabel("HUSH").fill("swordfish");
  await expect(dialog.getByLabel("HUSH")).toHaveAttribute("type", "password");
  await studio.shot("values");
  await dialog.getByRole("button", { name: "Preview" }).click();
  const cells = page.getByRole("tabpanel").getByRole("cell");
  await expect(cells).toHaveText(["hello", "<>", "1"]);

  await studio.button("Values…").click();
  await dialog.getByLabel("KEYS").fill("list:[tail]");
  await studio.button("Use these values").click();
  await expect(studio.button("Preview again")).toBeVisible();
  await studio.shot("old-preview");
  await studio.button("Preview again").click();
  await expect(cells).toHaveText(["<>", "1"]);
  await edit(studio, "rows", "rows", "2");
  await studio.button("Preview again").click();
  await expect(cells).toHaveText(["<>", "2"]);
  await studio.run("succeeded", {});
  await expect(bar(page)).toContainText("HUSH = ***");

  await page.reload();
  await expect(bar(page)).toContainText(/Needs HUSH.*WORD = hello.*TAIL = "".*list:\[tail\]/);
  await expect(() => expect(stored(studio)).toMatch(/"HUSH":"\*\*\*"/)).toPass();
  await expect(() => expect(stored(studio)).not.toContain("swordfish")).toPass();
  await studio.open("q.yaml", "parameters:\n  WORD:\ntransforms:\n");
  await expect(bar(page)).toContainText("Needs WORD");
});

test("an environment supplies values, and its connections may ask for more", async ({
  studio,
  page,
}) => {
  studio.write("millrace.yaml", PROJECT);
  await studio.open(
    "p.yaml",
    `parameters:
  ROWS:
transforms:
  rows: {type: generate, with: {rows: "\${ROWS}", fields: {n: 1}}}
  write: {type: table-output, from: rows, with: {connection: db, table: t, create: true}}
`,
  );
  await expect(bar(page).getByLabel("Environment")).toHaveValue("dev");
  await expect(bar(page)).toContainText(/Needs DB.*ROWS = 2/);
  await studio.shot("environment");
  await bar(page).getByLabel("Environment").selectOption("prod");
  await expect(bar(page)).toContainText("ROWS = 5");
  await page.reload();
  await expect(bar(page).getByLabel("Environment")).toHaveValue("prod");
  await studio.run("succeeded in prod");
  await expect(studio.counts("write")).toHaveText(["5", "5"]);

  await bar(page).getByLabel("Environment").selectOption("dev");
  await studio.run("succeeded in dev", { DB: "mine.db" });
  expect(readdirSync(studio.folder)).toContain("mine.db");
});

test("Run asks for a Hop file's parameters", async ({ studio, page }) => {
  await studio.open(
    "old.hpl",
    `<pipeline><info><parameters><parameter><name>ROWS</name></parameter></parameters></info>
    <order><hop><from>g</from><to>d</to><enabled>Y</enabled></hop></order>
    <transform><name>g</name><type>RowGenerator</type><limit>\${ROWS}</limit></transform>
    <transform><name>d</name><type>Dummy</type></transform></pipeline>`,
  );
  await studio.run("succeeded", { ROWS: "4" });
  await expect(studio.counts("d")).toHaveText(["4", "4"]);
  await studio.button("YAML").click();
  await expect(page.getByLabel("YAML", { exact: true })).toHaveValue(/ROWS: '4'/);
  await expect(page.getByTestId("status")).not.toContainText("before your edits");
});

test("a value follows its parameter's name, and a lost secret is asked for again", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `parameters: {OUT: real.csv, API_TOKEN: usual}
transforms:
  rows: {type: generate, with: {rows: 1, fields: {word: "\${API_TOKEN}"}}}
  write: {type: csv-output, from: rows, with: {file: "\${OUT}"}}
`,
  );
  const dialog = page.getByRole("dialog");
  const rename = async (index: number, name: string) => {
    await studio.setting(`parameters ${index} name`).fill(name);
    await page.keyboard.press("Enter");
  };
  await studio.button("Values…").click();
  await dialog.getByLabel("OUT").fill("trial.csv");
  await dialog.getByLabel("API_TOKEN").fill("swordfish");
  await studio.button("Use these values").click();
  await expect(bar(page)).toContainText("OUT = trial.csv");
  await rename(1, "TARGET");
  await expect(bar(page)).toContainText("TARGET = trial.csv");
  await studio.button("Undo").click();
  await expect(bar(page)).toContainText("OUT = trial.csv");
  await rename(2, "WORD");
  await expect(bar(page)).toContainText("Needs WORD");
  await studio.button("Undo").click();
  await studio.run("succeeded", {});
  expect(studio.read("trial.csv")).toBe("word\nswordfish\n");

  await page.reload();
  await expect(bar(page)).toContainText("Needs API_TOKEN");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("swordfish");
  await studio.button("Run").click();
  await expect(dialog.getByLabel("API_TOKEN")).toHaveAttribute("required");
  await studio.shot("forgotten");
  await dialog.getByLabel("Use the default instead").check();
  await dialog.getByRole("button", { name: "Run" }).click();
  await expect.poll(() => studio.read("trial.csv")).toBe("word\nusual\n");
  await expect(bar(page)).not.toContainText("Needs");
});

test("Run offers to save a connection, and another tab is told of unsaved edits", async ({
  studio,
  page,
}) => {
  studio.write("connections.yaml", "shop: {url: old.db}\n");
  await studio.open(
    "p.yaml",
    `transforms:
  rows: {type: generate, with: {rows: 1, fields: {n: 1}}}
  write: {type: table-output, from: rows, with: {connection: shop, table: t, create: true}}
`,
  );
  await studio.button("Connections").click();
  await studio.button("shop").click();
  await page.getByLabel("file", { exact: true }).fill("new.db");
  const mayClose = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  expect(await page.evaluate(mayClose)).toBe(false);
  await studio.button("Editor").click();
  await edit(studio, "rows", "rows", "2");

  const other = await page.context().newPage();
  await other.goto(`${studio.address}#p.yaml`);
  await other.getByRole("button", { name: "Run", exact: true }).click();
  await expect(other.getByRole("dialog")).toContainText(
    "Another tab has unsaved edits to p.yaml, the connection shop.",
  );
  await other.close();

  await studio.button("Run").click();
  await expect(page.getByLabel("Save the connection shop first")).toBeChecked();
  await expect(page.getByRole("dialog")).not.toContainText("Another tab");
  await page.getByRole("dialog").getByRole("button", { name: "Run" }).click();
  await expect(page.getByTestId("status")).toContainText("succeeded");
  expect(readdirSync(studio.folder).filter((name) => name.endsWith(".db"))).toEqual(["new.db"]);
});
