import { expect, type Locator } from "@playwright/test";
import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Studio, test } from "./studio";

const MILLRACE = join(import.meta.dirname, "../../../../millrace");
const TOKEN = "0123456789abcdef";

const LOAD = `parameters: {API_TOKEN: ""}
transforms:
  read: {type: csv-input, with: {file: amounts.csv, fields: {id: integer, note: text}}}
  write: {type: csv-output, from: read, with: {file: good.csv}}
  bad: {type: csv-output, from: read.errors, with: {file: bad.csv}}
`;
const PROJECT = `schedules:
  yearly: {file: import.yaml, cron: "30 2 1 1 *", zone: Europe/Berlin}
`;

function optionsIn({ folder }: Studio, variables: Record<string, string> = {}) {
  const history = join(folder, "../history");
  return { cwd: folder, env: { ...process.env, MILLRACE_HISTORY: history, ...variables } };
}

function run(studio: Studio, ...words: string[]): number | null {
  return spawnSync(MILLRACE, ["run", ...words], optionsIn(studio)).status;
}

async function end(process: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  const exit = once(process, "exit");
  process.kill(signal);
  await exit;
}

function card({ page }: Studio, title: string): Locator {
  return page.getByRole("region", { name: title, exact: true });
}

function rows(studio: Studio): Locator {
  return card(studio, "List").locator("tbody tr");
}

function writeLoad(studio: Studio): void {
  studio.write("amounts.csv", "id,note\n1,a\n<b>x</b>,b\n3,c\ny,d\n5,e\n");
  studio.write("import.yaml", LOAD);
}

/** Writes the records of a job that ran every six hours. */
function addPast(studio: Studio, job: string, runs: number): void {
  for (let age = 1; age <= runs; age++) {
    const started = Date.now() - age * 6 * 3_600_000;
    const id = started.toString(16).padStart(12, "0") + String(age).padStart(12, "0");
    const day = join(
      studio.folder,
      "../history",
      `runs-${new Date(started).toISOString().slice(0, 10)}`,
    );
    const failed = age % 9 === 0;
    const read = 90_000 - 900 * age + 7000 * (age % 4);
    mkdirSync(day, { recursive: true });
    writeFileSync(
      join(day, `${id}.json`),
      JSON.stringify({
        version: 1,
        status: failed ? "failed" : "succeeded",
        ended: new Date(started + read * 3).toISOString(),
        file: join(studio.folder, "nightly.yaml"),
        job,
        rowsRead: read,
        rowsWritten: failed ? 0 : read - 9000,
        error: failed ? "load failed: the disk is full" : null,
      }),
    );
  }
}

test("a run shows up by itself, as it was when it ran, and its address lasts", async ({
  studio,
}) => {
  const { page } = studio;
  writeLoad(studio);
  await studio.open("import.yaml");
  await studio.button("Runs").click();
  await expect(page.getByText("No file of this folder has run")).toBeVisible();

  expect(run(studio, "import.yaml", "-p", "API_TOKEN=hunter2")).toBe(0);
  studio.write("import.yaml", LOAD.replace("bad:", "renamed:"));
  await rows(studio).getByRole("link").click();
  await page.reload();

  await expect(page.locator('[data-step="bad"]')).toContainText("done, 2 rows");
  await expect(page.locator('[data-step="write"]')).toContainText("done, 3 rows");
  await expect(card(studio, "Rejected by read").locator("tbody tr").first()).toContainText(
    /^2.*is not an integer.*<b>x<\/b>/,
  );
  await expect(card(studio, "Files and tables")).toContainText("good.csv");
  await expect(card(studio, "Parameters")).toContainText("API_TOKEN***");
  await studio.shot("run-pipeline");

  await page.goBack();
  await expect(rows(studio)).toHaveCount(1);
  await page.goBack();
  await expect(studio.box("renamed")).toBeVisible();
  await page.goForward();
  await expect(rows(studio)).toHaveCount(1);
  await studio.button("Editor").click();
  await expect(page).toHaveURL(`${studio.address}#import.yaml`);
});

test("a failed workflow has its actions in time, its pipelines, log and error", async ({
  studio,
}) => {
  const { page } = studio;
  writeLoad(studio);
  studio.write(
    "night.yaml",
    `on-failure: tell
actions:
  hello: {type: log, with: {message: "Loading <i>today</i>"}}
  load: {type: pipeline, with: {file: import.yaml}}
  arrived: {type: file-exists, with: {file: prices.csv}}
  never: {type: log, with: {message: no}}
  tell: {type: log, with: {message: It has failed}}
`,
  );
  expect(run(studio, "night.yaml", "--job", "night")).toBe(1);
  await page.goto(`${studio.address}?runs`);
  await rows(studio).getByRole("link").click();

  await expect(page.getByRole("group", { name: "Error" })).toContainText("prices.csv");
  await expect(page.locator('[data-step="never"]')).toContainText("did not run");
  await expect(page.locator("[data-turn]")).toHaveText([
    /^hellosucceeded/,
    /^loadsucceeded/,
    /^import.yamlsucceeded/,
    /^arrivedfailed/,
    /^tellsucceeded/,
  ]);
  await expect(card(studio, "Pipeline").locator('[data-step="bad"]')).toContainText("2 rows");
  await expect(card(studio, "Rejected by load > import.yaml > read")).toBeVisible();
  await expect(card(studio, "Log")).toContainText("hello: Loading <i>today</i>");
  await page.setViewportSize({ width: 1440, height: 1900 });
  await studio.shot("run-workflow");
});

test("a run from the editor has its log there too", async ({ studio }) => {
  await studio.open("say.yaml", "actions:\n  hello: {type: log, with: {message: Good morning}}\n");
  await studio.run("succeeded");
  await studio.button("Runs").click();
  await rows(studio).getByRole("link").click();
  await expect(card(studio, "Log")).toContainText("Good morning");
});

test("the list and the charts are filtered, paged and used by keyboard", async ({ studio }) => {
  const { page } = studio;
  writeLoad(studio);
  studio.write("millrace.yaml", PROJECT);
  addPast(studio, "nightly", 60);
  expect(run(studio, "absent.yaml")).toBe(2);
  await page.goto(`${studio.address}?runs&period=30d`);
  await expect(card(studio, "Schedules").locator("tbody tr")).toContainText(
    /yearly.*\d{4}-(01-01|12-31)/,
  );
  await expect(card(studio, "List")).toContainText("54 succeeded, 6 failed, 1 refused");
  await studio.button("Older").click();
  await expect(rows(studio)).toHaveCount(11);

  await page.getByLabel("Job or file").selectOption("job:nightly");
  await expect(card(studio, "List")).toContainText("1 to 50 of 60");
  await page.getByRole("slider", { name: "Duration of nightly" }).press("ArrowLeft");
  await studio.shot("runs");
  await page.getByLabel("Status").selectOption("failed");
  await expect(rows(studio)).toHaveCount(6);
  await page.getByLabel("Period").selectOption("7d");
  await expect(rows(studio)).toHaveCount(3);

  const lane = page.getByRole("slider", { name: "Runs of nightly" });
  await lane.press("Home");
  await lane.press("ArrowRight");
  await expect(lane).toHaveAttribute("aria-valuetext", /failed\n.*87,800 read/);
  await lane.press("Enter");
  await expect(page.getByRole("group", { name: "Error" })).toContainText("the disk is full");
  await expect(page).toHaveURL(/run=\w{12}0+18$/);
});

test("a run shows while it goes on, once it is killed, and with a damaged record", async ({
  studio,
}) => {
  const { page } = studio;
  studio.write(
    "slow.yaml",
    `actions:
  hello: {type: log, with: {message: Waiting for ever}}
  again: {type: file-exists, retries: 1, retry-pause: 5m, with: {file: never.csv}}
`,
  );
  const slow = spawn(MILLRACE, ["run", "slow.yaml"], { ...optionsIn(studio), stdio: "ignore" });
  try {
    await page.goto(`${studio.address}?runs`);
    await rows(studio).getByRole("link").click();
    await expect(card(studio, "Log")).toContainText("Waiting for ever", { timeout: 20_000 });
    await expect(page.locator('[data-step="again"]')).toContainText("running");
  } finally {
    await end(slow, "SIGKILL");
  }
  await expect(page.locator('[data-step="again"]')).toContainText("killed");
  await expect(card(studio, "Log")).toContainText("Waiting for ever");
  await studio.shot("run-killed");

  const history = join(studio.folder, "../history");
  const files = readdirSync(history, { recursive: true, encoding: "utf8" });
  const record = join(history, files.find((name) => name.endsWith(".json")) ?? "");
  writeFileSync(record, "{");
  await page.reload();
  await expect(page.getByText("its record is damaged")).toBeVisible();
  rmSync(record);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("no such run");
});

test("serve has the same page, and nothing of the editor", async ({ studio, context }) => {
  writeLoad(studio);
  studio.write("millrace.yaml", PROJECT);
  expect(run(studio, "import.yaml", "--job", "yearly")).toBe(0);
  const page = await context.newPage();
  const served = new Studio(page, studio.folder, "");

  async function serve(
    variables: Record<string, string>,
    look: (address: string) => Promise<void>,
  ) {
    const options = optionsIn(studio, { MILLRACE_SERVE_TOKEN: TOKEN, ...variables });
    const server = spawn(MILLRACE, ["serve"], options);
    try {
      for await (const line of createInterface(server.stderr)) {
        const origin = /(http:\S+)\/TOKEN\//.exec(line)?.[1];
        if (origin) {
          await page.goto(`${origin}/${TOKEN}/`);
          return await look(`${origin}/${TOKEN}/`);
        }
      }
      throw new Error("serve has not started");
    } finally {
      await end(server, "SIGTERM");
    }
  }

  await serve({}, async (address) => {
    await expect(card(served, "Schedules").locator("tbody tr")).toContainText(/succeeded.*waiting/);
    await served.shot("runs-served");
    await rows(served).getByRole("link").click();
    await page.reload();
    await expect(page.locator('[data-step="write"]')).toContainText("3 rows");
    for (const path of ["index.html", "api/folder?%7B%7D", "api/check", "api/start"]) {
      expect((await fetch(address + path)).status).toBe(404);
    }
    expect((await fetch(`${address}api/history`, { method: "POST", body: "{}" })).status).toBe(405);
    expect((await fetch(new URL("/api/history", address))).status).toBe(403);
  });
  await serve({ MILLRACE_HISTORY: "off" }, async () => {
    await expect(page.getByText("The history is off")).toBeVisible();
  });
  await expect(page.getByRole("alert")).toContainText("does not answer");
});
