import { expect } from "@playwright/test";
import { test } from "./studio";

const SLOW = `parameters: {ROWS: 100000}
transforms:
  rows: {type: generate, with: {rows: "\${ROWS}"}}
  slow: {type: delay, from: rows, with: {per-row: 10ms}}
  end: {type: dummy, from: slow}
`;

test("a drawn pipeline distributes, then copies, then runs in four copies", async ({
  studio,
  page,
}) => {
  await page.goto(studio.address);
  await expect(studio.button("sort.yaml")).toBeVisible();
  await studio.shot("welcome");
  await page.getByRole("button", { name: "New pipeline" }).click();
  await page.getByLabel("File name").fill("first");
  await studio.shot("new-file");
  await studio.button("Create").click();

  await studio.drop("Generate", "Generate rows", 150, 260);
  await studio.setting("rows").fill("10");
  await studio.drop("Sequence", "Add sequence", 380, 260);
  await studio.setting("field").fill("id");
  await studio.drop("Dummy", "dummy-1", 640, 160);
  await studio.drop("Dummy", "dummy-2", 640, 360);
  await studio.connect("Generate rows", "Add sequence");
  await studio.connect("Add sequence", "dummy-1");
  await studio.connect("Add sequence", "dummy-2");
  await expect(page.getByRole("dialog")).toContainText(
    /Distribute.*in turns.*Copy.*to all.*Balance.*idle/,
  );
  await studio.shot("connect");
  await page.getByRole("dialog").getByLabel("Distribute").check();
  await studio.button("Connect").click();
  await studio.run("succeeded");
  await expect(studio.counts("dummy-1")).toHaveText(["5", "5"]);
  await expect(studio.counts("dummy-2")).toHaveText(["5", "5"]);
  await expect(studio.hop("Add sequence", "dummy-2")).toHaveText("5");

  await studio.hop("Add sequence", "dummy-1").click();
  await expect(page.getByRole("table", { name: "Fields" })).toHaveText("idinteger");
  await page.getByRole("radio", { name: /^Copy/ }).check();
  await expect(page.getByRole("img", { name: "Copies every row" })).toHaveCount(2);
  await studio.run("succeeded");
  await expect(studio.counts("Add sequence")).toHaveText(["10", "20"]);
  await expect(studio.counts("dummy-1")).toHaveText(["10", "10"]);
  await expect(studio.counts("dummy-2")).toHaveText(["10", "10"]);
  await studio.shot("copy");

  await studio.box("Add sequence").click();
  await studio.button("Specify copies").click();
  await page.getByLabel("Number of copies").fill("4");
  await studio.shot("copies");
  await studio.button("Set copies").click();
  await expect(studio.box("Add sequence").locator(".copies")).toHaveText("x4");
  await studio.run("succeeded");
  await studio.button("Copies of Add sequence").click();
  await expect(page.getByRole("rowheader", { name: "copy 4" })).toBeVisible();
  expect(studio.read("first.yaml")).toContain(`  Add sequence:
    type: sequence
    with:
      field: id
    from: Generate rows
    send: copy
    copies: 4
`);
});

test("the bottleneck is dotted during the run and after it, and one click applies the advice", async ({
  studio,
  page,
}) => {
  await studio.open("slow.yaml", SLOW);
  await studio.run("running", {});
  await expect(studio.box("slow").locator(".box")).toHaveCSS("border-style", "dotted");
  await expect(studio.box("end").locator(".box")).toHaveCSS("border-style", "solid");
  await expect(page.getByRole("img", { name: "Throughput" })).toBeVisible();
  await page.reload();
  await studio.button("Stop").click();
  await expect(page.getByTestId("status")).toContainText("cancelled");

  await studio.run("succeeded", { ROWS: "200" });
  await expect(studio.counts("end")).toHaveText(["200", "200"]);
  await expect(studio.box("slow").locator(".box")).toHaveCSS("border-style", "dotted");
  await studio.shot("bottleneck");
  await studio.button("Use 4 copies").click();
  await studio.save();
  expect(studio.read("slow.yaml")).toBe(SLOW.replace("10ms}", "10ms}, copies: 4"));
});

test("the plan shows each copy, and the merge that the planner adds", async ({ studio, page }) => {
  await studio.open(
    "plan.yaml",
    `transforms:
  read: {type: csv-input, with: {file: data/elements.csv}}
  sort: {type: sort, from: read, copies: 3, with: {by: name}}
  sum: {type: group, from: sort, copies: 2, with: {by: period, aggregates: {n: count(*)}}}
`,
  );
  await expect(page.getByRole("img", { name: "Partitioned by key" })).toHaveCount(1);
  await studio.button("Plan").click();
  await expect(studio.box("sort")).toHaveCount(3);
  await expect(studio.box("sort (sorted-merge)")).toContainText("added by the planner");
  await studio.shot("plan");
});

test("a workflow shows each action's outcome, with its pipeline inside", async ({
  studio,
  page,
}) => {
  await studio.open(
    "w.yaml",
    `actions:
  report: {type: pipeline, with: {file: report.yaml}, on-failure: alert}
  check: {type: abort, with: {message: the totals differ}, on-success: end}
  alert: {type: log, with: {message: ring the bell}}
`,
  );
  await studio.connect("check", "alert");
  await page.getByRole("dialog").getByLabel("On failure").check();
  await studio.button("Connect").click();
  await studio.run("failed");
  await expect(page.locator("[data-action] td:last-child")).toHaveText([
    "succeeded",
    "failed",
    "succeeded",
  ]);
  await expect(studio.counts("Write")).toHaveText(["7", "7"]);
  await studio.box("report").click();
  await studio.shot("workflow");
  await page.getByRole("tab", { name: "Output" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(/period,elements.*alert: ring the bell/s);
});

test("the examples run, in both themes", async ({ studio, page }) => {
  await studio.open("load.yaml");
  await studio.run("succeeded", {});
  await page.locator(".box").nth(2).click();
  await studio.shot("load");
  await studio.button("Dark theme").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await studio.shot("dark");
  await page.getByRole("button", { name: "nightly/nightly.yaml" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("nightly.yaml");
  await studio.run("succeeded", {});
  await studio.shot("nightly");
});
