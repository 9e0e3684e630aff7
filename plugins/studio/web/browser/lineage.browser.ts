import { expect, type Page } from "@playwright/test";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test, type Studio } from "./studio";

const FILE = `transforms:
  read: {type: csv-input, with: {file: purchases.csv}}
  shops: {type: csv-input, with: {file: shops.csv}}
  cost: {type: calculate, from: read, with: {fields: {total: quantity * price}}}
  both: {type: join, from: {left: cost, right: shops}, with: {keys: {shop: code}}}
  pick: {type: select, from: both, with: {fields: [city, {field: total, as: amount}]}}
  write: {type: csv-output, from: pick, with: {file: out/totals.csv}}
`;

async function open(studio: Studio, text: string): Promise<void> {
  studio.write("purchases.csv", "shop,quantity,price\nn,2,1.50\n");
  studio.write("shops.csv", "code,city\nn,Leeds\n");
  await studio.open("p.yaml", text);
}

function field(page: Page, name: string) {
  return page.getByRole("table", { name: "Fields" }).getByRole("button", { name, exact: true });
}

test("a field's way lights up through an expression, a join and a rename, and follows edits", async ({
  studio,
  page,
}) => {
  const panel = page.getByRole("region", { name: "Lineage" });
  await open(studio, FILE);
  await studio.box("cost to both").focus();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Inspector").locator(":focus")).toHaveCount(1);
  await field(page, "total").press("Enter");
  await expect(page.locator(".stop")).toHaveText([
    "quantity, price",
    "total",
    "total",
    "amount",
    "amount",
  ]);
  await expect(panel.locator("dd")).toHaveText([
    "purchases.csv: quantity, price",
    "out/totals.csv: amount",
  ]);
  await expect(studio.box("shops")).toHaveClass(/dimmed/);
  await expect(studio.box("shops to both")).toHaveClass(/dimmed/);
  await expect(page.locator(".react-flow__edge.lit")).toHaveCount(4);
  await studio.shot("lineage");

  await studio.box("write").click();
  await studio.setting("file").fill("sums.csv");
  await expect(panel).not.toContainText("totals.csv");
  await expect(panel).toContainText("sums.csv: amount");

  await studio.box("shops").click();
  await page.getByText("Fields that it gives").click();
  await field(page, "code").click();
  await expect(studio.box("both")).toContainText("chooses rows");
  await expect(studio.box("pick")).toHaveClass(/dimmed/);
  await expect(panel).toContainText("no column that is written");
  await studio.button("Plan").click();
  await expect(page.locator(".react-flow__edge.lit")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(panel).toHaveCount(0);
  await expect(page.locator(".dimmed, .stop")).toHaveCount(0);
  expect(studio.read("p.yaml")).toBe(FILE);
});

test("it says where a script or a problem hides the way, and ends with its box", async ({
  studio,
  page,
}) => {
  const panel = page.getByRole("region", { name: "Lineage" });
  await open(
    studio,
    `transforms:
  read: {type: csv-input, with: {file: purchases.csv}}
  js: {type: javascript, from: read, with: {fields: {twice: integer}, script: twice = quantity * 2}}
  pick: {type: filter, from: js, with: {where: price > 1}}
  write: {type: csv-output, from: pick, with: {file: twice.csv}}
`,
  );
  await studio.box("read to js").focus();
  await field(page, "quantity").click();
  await expect(panel).toContainText("js runs a script");
  await expect(panel).toContainText("twice.csv: quantity; perhaps twice");
  await expect(studio.box("js").getByLabel("The way is hidden here")).toBeVisible();

  await studio.box("pick").click();
  await studio.setting("where").fill("prise > 1");
  await expect(panel).toContainText("pick cannot be planned");
  await expect(studio.box("write")).toHaveClass(/perhaps/);
  await studio.shot("lineage-hidden");

  await studio.button("End lineage").click();
  await expect(panel).toHaveCount(0);
  await studio.box("read to js").focus();
  await field(page, "shop").click();
  await expect(panel).toContainText("purchases.csv: shop");
  await studio.box("read").click();
  await page.keyboard.press("Delete");
  await expect(panel).toHaveCount(0);
});

test("it reaches no server that the user has not allowed", async ({ studio, page }) => {
  let calls = 0;
  const server = createServer((socket) => {
    calls++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  await open(
    studio,
    `transforms:
  read: {type: csv-input, with: {file: purchases.csv}}
  write: {type: table-output, from: read, with: {url: "jdbc:postgresql://${host}/shop", table: t}}
  table: {type: table-input, with: {url: "jdbc:postgresql://${host}/shop", table: u}}
  web: {type: csv-input, with: {file: "http://${host}/a.csv"}}
`,
  );
  await studio.box("read to write").focus();
  await field(page, "price").click();
  await expect(page.getByRole("region", { name: "Lineage" })).toContainText("purchases.csv: price");
  await studio.shot("lineage-waiting");
  expect(calls).toBe(0);
  server.close();
});
