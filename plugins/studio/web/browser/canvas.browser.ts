import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./studio";

const CHAIN = `transforms:
  a: {type: generate, with: {rows: 1}}
  b: {type: dummy, from: a}
  c: {type: dummy, from: b}
layout: {a: [0, 0], b: [200, 0], c: [400, 0]}
`;

async function edgesOf(locator: Locator) {
  await expect(locator).toBeVisible();
  const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return { x, y, right: x + width, bottom: y + height };
}

async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
}

test("hops between the same boxes are drawn apart, and each is chosen by itself", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    `transforms:
  read: {type: csv-input, with: {file: data/elements.csv}}
  kind: {type: switch, from: read, with: {cases: {light: weight < 10, heavy: weight > 200}}}
  odd: {type: dummy, from: [kind.light, kind.heavy]}
  both: {type: join, from: {left: odd, right: odd}, with: {keys: {name: name}, prefix: r}}
layout: {read: [0, 0], kind: [180, 0], odd: [400, 0], both: [520, 200]}
`,
  );
  const [light, heavy] = [studio.hop("kind", "odd").first(), studio.hop("kind", "odd").last()];
  await expect(studio.hop("kind", "odd")).toHaveText(["light", "heavy"]);
  await light.click();
  await expect(page.locator(".hop-label.selected")).toHaveText("light");
  expect((await edgesOf(light)).bottom).toBeLessThan((await edgesOf(heavy)).y);
  await heavy.click();
  await expect(page.locator(".hop-label.selected")).toHaveText("heavy");
  await studio.shot("parallel-hops");
  await page.keyboard.press("Delete");
  await expect(studio.hop("kind", "odd")).toHaveText(["light"]);

  await studio.save();
  await studio.open(
    "w.yaml",
    `actions:
  try: {type: log, with: {message: a}, on-failure: next}
  next: {type: log, with: {message: b}}
layout: {try: [0, 0], next: [200, 0]}
`,
  );
  const grey = page.locator(".react-flow__edge.hop .react-flow__edge-path");
  await expect(grey).toHaveCount(1);
  await studio.hop("try", "next").click();
  const { x, y, right } = await edgesOf(grey);
  await page.mouse.click((x + right) / 2, y + 4);
  await expect(page.locator(".react-flow__edge.selected")).toHaveClass(/\bhop\b/);
  await studio.shot("parallel-routes");
});

test("a rectangle selects boxes, and a box stays under the pointer at the edge", async ({
  studio,
  page,
}) => {
  await studio.open("p.yaml", CHAIN);
  await studio.box("c").click();
  const [a, b] = [await edgesOf(studio.box("a")), await edgesOf(studio.box("b"))];
  await page.keyboard.down("Shift");
  await expect(page.locator(".react-flow__pane")).toHaveClass(/selection/);
  await drag(page, [a.x - 20, a.y - 20], [b.right + 20, b.bottom + 20]);
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await expect(page.locator(".canvas .selected b")).toHaveText(["a", "b"]);
  await expect(page.locator(".react-flow__edge.selected")).toHaveCount(0);
  await page.keyboard.press("Delete");
  await expect(page.locator(".box b")).toHaveText(["c"]);

  // The second drag starts at the edge, on a box that is not selected.
  const canvas = await edgesOf(page.locator(".canvas"));
  const view = await page.locator(".react-flow__viewport").getAttribute("style");
  for (const y of [canvas.y + 100, canvas.y + 200]) {
    const c = await edgesOf(studio.box("c"));
    await drag(page, [c.x + 30, c.y + 30], [canvas.right - 25, y]);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
    await page.mouse.up();
    await expect(page.locator(".react-flow__viewport")).toHaveAttribute("style", view ?? "");
    await page.keyboard.press("Escape");
    await expect(page.locator(".canvas .selected")).toHaveCount(0);
  }
});

test("what has the focus is selected, and the focus stays on the canvas", async ({
  studio,
  page,
}) => {
  await studio.open("p.yaml", CHAIN);
  await studio.box("a").click();
  await expect(studio.box("a")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(studio.setting("Name")).toHaveValue("b");
  await page.keyboard.press("Delete");
  await expect(page.locator(".box b")).toHaveText(["a", "c"]);
  await expect(page.locator(".canvas")).toBeFocused();

  await page.keyboard.press("Control+z");
  await studio.box("c").click();
  await studio.box("a to b").focus();
  await expect(page.getByLabel("Inspector")).toContainText("a → b");
  await page.keyboard.press("Delete");
  await expect(studio.box("a to b")).toHaveCount(0);
  await expect(page.locator(".box")).toHaveCount(3);

  await studio.box("b").click();
  await studio.button("Delete").click();
  await expect(page.locator(".canvas")).toBeFocused();

  // Drawing a hop presses on a box, and does not choose it.
  await studio.box("c").click();
  await studio.connect("a", "c");
  await expect(studio.box("a to c")).toHaveCount(1);
  await expect(studio.box("c")).toBeFocused();
});

test("a dot takes only a hop that may be drawn, and a source has none", async ({
  studio,
  page,
}) => {
  await studio.open(
    "p.yaml",
    CHAIN.replace("layout: {", "  d: {type: dummy}\nlayout: {d: [200, 150], "),
  );
  await expect(studio.box("a").locator(".target")).toBeHidden();
  await studio.box("c").locator(".source").hover();
  await page.mouse.down();
  await studio.box("d").locator(".target").hover();
  await expect(studio.box("d").locator(".target")).toHaveClass(/\bvalid\b/);
  await studio.box("b").locator(".target").hover();
  await expect(page.locator(".react-flow__handle.valid")).toHaveCount(0);
  await page.mouse.up();
  await expect(page.getByRole("alert")).toContainText("cannot flow back");
  await expect(page.locator(".react-flow__edge")).toHaveCount(2);
});
