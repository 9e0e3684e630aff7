import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { test, type Studio } from "./studio";

const { PGPORT, PGUSER = "", PGPASSWORD = "" } = process.env;

const box = (studio: Studio, name: string) =>
  studio.page.getByRole("region", { name: "Connection" }).getByLabel(name, { exact: true });
const outcome = (studio: Studio) =>
  studio.page.getByRole("region", { name: "Test" }).getByRole("status");
const reading = (from: string) =>
  `transforms:\n  read: {type: table-input, with: {connection: shop, ${from}}}\n`;

function onServer(studio: Studio, sql: string): void {
  const url = `jdbc:postgresql://127.0.0.1:${PGPORT}/postgres`;
  const settings = { url, user: PGUSER, password: "${env:PGPASSWORD}", sql };
  studio.write("sql.json", JSON.stringify({ actions: { sql: { type: "sql", with: settings } } }));
  execFileSync(join(import.meta.dirname, "../../../../millrace"), ["run", "sql.json"], {
    cwd: studio.folder,
    env: { ...process.env, MILLRACE_HISTORY: join(studio.folder, "../history") },
    stdio: "pipe",
  });
}

async function save(studio: Studio, name: string): Promise<void> {
  await studio.button("Save connection").click();
  await expect(studio.page.getByRole("heading", { name, exact: true })).toBeVisible();
  await expect(studio.button("Revert")).toBeHidden();
  await expect(studio.button("Remove…")).toBeVisible();
}

test("an opened file reaches only the servers that the user has allowed", async ({ studio }) => {
  let calls = 0;
  const server = createServer((socket) => {
    calls++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const file = (database: string) =>
    `connections: {shop: {url: "jdbc:postgresql://${host}/${database}"}}\n${reading("table: t")}`;
  const banner = studio.page.locator(".banner.connect");

  await studio.open("remote.yaml", file("shop"));
  await expect(banner).toContainText(`${host}/shop`);
  expect(calls).toBe(0);
  await studio.shot("connect-banner");

  const checked = studio.page.waitForResponse(
    async (answer) => /check$/.test(answer.url()) && !(await answer.text()).includes("Waiting"),
  );
  await studio.button("Connect").click();
  await checked;
  await expect(banner).toBeHidden();
  expect(calls).toBeGreaterThan(0);

  studio.write("remote.yaml", file("other"));
  await expect(banner).toContainText(`${host}/other`);
  server.close();
});

test("a connection is added, tested, browsed, renamed and removed", async ({ studio }) => {
  const others = "# Ask Ops before a change.\nold:\n  url: old.db # moved in May\n";
  studio.write("connections.yaml", others);
  await studio.open(
    "make.yaml",
    `transforms:
  rows: {type: grid, with: {fields: {id: integer, note: text}, rows: [[1, a]]}}
  make: {type: table-output, from: rows, with: {url: shop.db, table: orders, create: true}}
`,
  );
  await studio.run("succeeded");
  await studio.button("Connections").click();
  await studio.button("New connection").click();
  await box(studio, "name").fill("shop");
  await box(studio, "kind").selectOption("SQLite");
  await box(studio, "file").fill("none.db");
  await studio.button("Test").click();
  await expect(outcome(studio)).toContainText("There is no SQLite file");
  await box(studio, "file").fill("shop.db");
  await save(studio, "shop");
  expect(studio.read("connections.yaml")).toContain(others);

  await studio.button("Test").click();
  await expect(outcome(studio)).toContainText("Connected to SQLite");
  const tables = studio.page.getByRole("group", { name: "Tables" });
  await tables.getByText("orders").click();
  await expect(tables.getByRole("term")).toHaveText(["id", "note"]);
  await studio.shot("connections-sqlite");

  await box(studio, "name").fill("old");
  await studio.button("Save connection").click();
  await expect(outcome(studio)).toContainText("has a connection called old already");
  await box(studio, "name").fill("store");
  await save(studio, "store");
  await studio.button("Remove…").click();
  await expect(studio.page.getByText("Files that use store")).toHaveText(/once it is removed\. $/);
  await studio.button("Remove from connections.yaml").click();
  await expect(studio.button("store")).toBeHidden();
  expect(studio.read("connections.yaml")).toBe(others);
});

test("no password is shown, lost or newly written", async ({ studio }) => {
  const project = (user: string) =>
    `environments:\n  prod:\n    connections:\n      legacy: {url: "jdbc:mariadb://127.0.0.1/a", user: ${user}, password: hunter22} # old\n`;
  studio.write("millrace.yaml", project("ann"));
  await studio.open("p.yaml", reading("table: t").replace("shop", "legacy"));
  await studio.button("Connections").click();
  await studio.button("legacy").click();
  await box(studio, "name").fill("new");
  await expect(studio.page.getByText("will not follow")).toContainText("The open file, p.yaml,");
  await box(studio, "name").fill("legacy");
  await box(studio, "user").fill("bob");
  expect(await studio.page.content()).not.toContain("hunter22");
  await save(studio, "legacy");
  expect(studio.read("millrace.yaml")).toBe(project("bob"));

  await studio.button("New connection").click();
  await box(studio, "name").fill("shop");
  await box(studio, "url").fill("postgres://loader:swordfish@127.0.0.1:6543/shop");
  await expect(box(studio, "port")).toHaveValue("6543");
  await save(studio, "shop");
  expect(studio.read("connections.yaml")).toContain("${env:SHOP_PASSWORD}");
  expect(studio.read("connections.yaml")).not.toContain("swordfish");
  await expect(studio.page.getByText("export SHOP_PASSWORD=")).toBeVisible();
  expect(await studio.page.content()).not.toContain("swordfish");
  expect(
    await studio.page.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
  ).not.toContain("swordfish");
});

test("a typed password serves tests, checks and runs on PostgreSQL", async ({ studio }) => {
  test.skip(!PGPORT, "It needs a server.");
  await studio.open("remote.yaml", reading("sql: 'select 1 as one'"));
  await studio.button("Connections").click();
  await studio.button("New connection").click();
  const login = {
    name: "shop",
    host: "127.0.0.1",
    port: PGPORT,
    database: "postgres",
    user: PGUSER,
  };
  for (const [name, value = ""] of Object.entries({ ...login, password: "not this one" })) {
    await box(studio, name).fill(value);
  }
  await studio.button("Test").click();
  await expect(outcome(studio)).toContainText("password authentication failed");
  await box(studio, "password").fill(PGPASSWORD);
  await save(studio, "shop");
  await studio.button("Editor").click();
  await studio.button("Connect").click();
  await expect(studio.page.locator(".banner.connect")).toBeHidden();
  await studio.run("succeeded");

  const schema = `studio_${randomUUID().slice(0, 8)}`;
  onServer(studio, `create schema ${schema}; create table ${schema}.orders as select 7 as id`);
  try {
    await studio.button("Connections").click();
    await studio.button("Test").click();
    await expect(outcome(studio)).toContainText("Connected to PostgreSQL");
    const tables = studio.page.getByRole("group", { name: "Tables" });
    await expect(tables).toBeVisible();
    // It is there only if the server has many tables.
    for (const search of await tables.getByLabel("Find a table").all()) {
      await search.fill(schema);
    }
    await tables.getByText(`${schema}.orders`).click();
    await expect(tables.getByRole("term")).toHaveText(["id"]);
    await studio.shot("connections-postgresql");
    await studio.button("Start from this table…").click();
    await expect(studio.page.getByRole("dialog")).toContainText("7 to 7");
    await studio.button("Add to this pipeline").click();
    await expect(studio.setting("table")).toHaveValue(`${schema}.orders`);
    await studio.run("succeeded");
  } finally {
    onServer(studio, `drop schema ${schema} cascade`);
  }
  const home = join(studio.folder, "..");
  const leaks = readdirSync(home, { recursive: true, encoding: "utf8" })
    .map((name) => join(home, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .filter((file) => readFileSync(file).includes(PGPASSWORD));
  expect(leaks).toEqual([]);
});
