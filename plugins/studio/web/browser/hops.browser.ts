import { expect, type Locator } from "@playwright/test";
import { test, type Studio } from "./studio";

const NUMBERS = `transforms:
  rows: {type: generate, with: {rows: 4}}
  ids: {type: sequence, from: rows, with: {field: id}}
`;

function choice(within: Locator, name: string | RegExp): Locator {
  return within.getByRole("radio", { name, exact: true });
}

async function connect(
  studio: Studio,
  source: string,
  target: string,
  ...choices: (string | RegExp)[]
) {
  await studio.connect(source, target);
  for (const name of choices) {
    await choice(studio.page.getByRole("dialog"), name).check();
  }
  await studio.button("Connect").click();
}

/** Empties a name, and types another key by key. */
async function retype(name: Locator, text: string) {
  await name.focus();
  await name.press("Control+a");
  await name.press("Backspace");
  await name.pressSequentially(text);
  await name.press("Enter");
}

test("what uses a parameter or a case follows its name, and a case takes its hop along", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `parameters: {N: 3, OUT: out}
${NUMBERS}  route: {type: switch, from: ids, with: {cases: {big: id > :N, low: id < 2}}}
  a: {type: csv-output, from: route.big, with: {file: "\${path:OUT}/\${N}.csv"}}
  b: {type: dummy, from: route.low}
`,
  );
  // On the way, each new name is that of its neighbour.
  await retype(studio.setting("parameters 1 name"), "OUT_OF");
  await studio.box("route").click();
  await retype(studio.setting("cases 1 name"), "lower");
  await expect(studio.hop("route", "a")).toContainText("lower");
  await retype(studio.setting("cases 1 name"), "errors");
  await expect(page.getByText('An output cannot be called "errors"')).toBeVisible();
  await studio.save();
  expect(studio.read("p.yaml")).toMatch(
    /lower: "?id > :OUT_OF.*route\.lower.*\$\{OUT_OF\}\.csv.*route\.low\}/s,
  );

  await page
    .getByLabel("Inspector")
    .getByRole("button", { name: /^Remove/ })
    .nth(1)
    .click();
  await expect(studio.hop("route", "b")).toHaveCount(0);
  await studio.box("b").click();
  await expect(page.getByLabel("Inspector")).toContainText("needs rows to read; draw a hop to it");
});

test("each output has its own way of sending", async ({ studio, page }) => {
  await studio.open(
    "p.yaml",
    `${NUMBERS}  small: {type: filter, from: ids, send: copy, with: {where: id <= 2}}
  a: {type: dummy, from: small}
  b: {type: dummy, from: small}
  c: {type: dummy, from: small.rejected}
  d: {type: dummy}
`,
  );
  await connect(studio, "small", "d", "rejected", /^Distribute/);
  await studio.run("succeeded");
  expect(studio.read("p.yaml")).toContain("send: {main: copy, rejected: distribute}");
  await expect(studio.counts("b")).toHaveText(["2", "2"]);
  await expect(studio.counts("d")).toHaveText(["1", "1"]);
  await studio.hop("small", "a").click();
  await expect(choice(page.getByLabel("Inspector"), /^Copy/)).toBeChecked();
  await studio.shot("send-by-output");
});

test("an append's order is shown, can be changed, and outlasts a change of output", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `transforms:
  one: {type: generate, with: {rows: 1, fields: {id: 1}}}
  two: {type: generate, with: {rows: 1, fields: {id: 2}}}
  both: {type: append, from: [one, two]}
  out: {type: csv-output, from: both, with: {file: out.csv}}
`,
  );
  const inspector = page.getByLabel("Inspector");
  const order = inspector
    .getByRole("list", { name: "both reads, in this order" })
    .getByRole("listitem");
  await expect(studio.hop("one", "both")).toContainText("#1");
  await studio.hop("one", "both").click();
  await choice(inspector, "errors").click();
  await expect(order).toHaveText(["one.errors", "two"]);
  await choice(inspector, "main").click();
  await expect(order).toHaveText(["one", "two"]);
  await studio.button("Read two earlier").click();
  await expect(studio.hop("one", "both")).toContainText("#2");
  await studio.shot("append-order");
  await studio.run("succeeded");
  expect(studio.read("out.csv")).toBe("id\n2\n1\n");
});

test("a drawn handler does not run on success", async ({ studio, page }) => {
  await studio.open(
    "w.yaml",
    `actions:
  load: {type: log, with: {message: loaded}}
  alert: {type: abort, with: {message: ring the bell}}
`,
  );
  await studio.connect("load", "alert");
  await choice(page.getByRole("dialog"), /^On failure/).check();
  await expect(page.getByRole("dialog")).toContainText("runs only on a failure");
  await studio.shot("handler");
  await studio.button("Connect").click();
  await studio.run("succeeded");
  expect(studio.read("w.yaml")).toContain("on-failure: alert, on-success: end");

  await studio.drop("Log", "report", 300, 60);
  await studio.setting("message").fill("done");
  await studio.save();
  expect(studio.read("w.yaml")).toMatch(/on-failure: alert\}\n {2}report:/);
  studio.write("w.yaml", studio.read("w.yaml").replace("on-failure: alert", "on-success: report"));
  await expect(studio.box("alert")).toContainText("never runs");
  await studio.box("alert").click();
  await expect(page.getByLabel("Inspector")).toContainText("No action leads here");
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("No action leads to alert, so it never");
  await studio.shot("never-runs");
});

test("a broken file is mended by drawing, and a hop that cannot be is refused", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `${NUMBERS}  route: {type: switch, from: idz, with: {cases: {big: id > 3}}}
  a: {type: dummy}
  read: {type: csv-input}
layout: {rows: [0, 0], ids: [150, 0], route: [300, 0], a: [450, 0], read: [300, 150]}
`,
  );
  await studio.box("route").click();
  await expect(page.getByLabel("Inspector")).toContainText('it reads "idz", but no transform has');
  await connect(studio, "route", "a", "big");
  await studio.connect("ids", "route");
  await expect(choice(page.getByRole("dialog"), 'Replace "idz"')).toBeChecked();
  await studio.shot("mend");
  await studio.button("Connect").click();
  await studio.save();
  expect(studio.read("p.yaml")).toMatch(/from: ids,.*from: route\.big/s);

  await studio.connect("a", "read");
  await expect(page.getByText("read is a source and reads no rows.")).toBeVisible();
  await studio.connect("a", "ids");
  await expect(page.getByText("Rows already flow from ids to a")).toBeVisible();
  await studio.box("a").click();
  await page.keyboard.press("c");
  await page.getByRole("dialog").getByLabel("Target").selectOption("route");
  await expect(page.getByRole("dialog")).toContainText("cannot flow back");
  await studio.shot("refused");
  await page.getByRole("dialog").getByLabel("Target").press("Enter");
  await expect(studio.button("Save")).toBeDisabled();
});
