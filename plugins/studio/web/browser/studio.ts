import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const PROJECT = join(import.meta.dirname, "../../../..");

/** A running studio with the examples in its folder, as a user handles it. */
export class Studio {
  constructor(
    readonly page: Page,
    readonly folder: string,
    readonly address: string,
  ) {}

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  async open(name: string, text?: string): Promise<void> {
    if (text !== undefined) {
      this.write(name, text);
    }
    await this.page.goto(`${this.address}#${name}`);
    await expect(this.page.getByRole("heading", { level: 1 })).toContainText(name);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  box(name: string): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  hop(source: string, target: string): Locator {
    return this.page.locator(`[data-hop="${source} to ${target}"]`);
  }

  setting(name: string): Locator {
    return this.page.getByLabel("Inspector").getByLabel(name, { exact: true });
  }

  /** Returns a transform's read and written cells. */
  counts(name: string): Locator {
    return this.page.locator(`[data-transform="${name}"] td:nth-child(-n+3)`);
  }

  async drop(type: string, name: string, x: number, y: number): Promise<void> {
    await this.page
      .getByLabel("Palette")
      .getByRole("button", { name: type, exact: true })
      .dragTo(this.page.locator(".canvas"), { targetPosition: { x, y } });
    await this.setting("Name").fill(name);
    await this.setting("Name").press("Enter");
  }

  async connect(source: string, target: string): Promise<void> {
    await this.box(source).locator(".source").hover();
    await this.page.mouse.down();
    const edge = await this.box(target).boundingBox();
    await this.page.mouse.move((edge?.x ?? 0) + 30, (edge?.y ?? 0) + 30, { steps: 4 });
    await this.page.mouse.up();
  }

  async save(): Promise<void> {
    await this.page.keyboard.press("Control+s");
    await expect(this.button("Save")).toBeDisabled();
  }

  async run(outcome: string, parameters?: Record<string, string>): Promise<void> {
    const started = this.page.waitForResponse(/api\/start/);
    await this.button("Run").click();
    if (parameters) {
      for (const [name, value] of Object.entries(parameters)) {
        await this.page.getByRole("dialog").getByLabel(name).fill(value);
      }
      await this.page.getByRole("dialog").getByRole("button", { name: "Run" }).click();
    }
    await started;
    await expect(this.page.getByTestId("status")).toContainText(outcome);
  }

  /** Keeps a picture to look at, under target/screens. */
  async shot(name: string): Promise<void> {
    await this.page.screenshot({ path: `../target/screens/${name}.png` });
  }
}

export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, provide) => {
    const folder = join(mkdtempSync(join(tmpdir(), "millrace-studio-")), "examples");
    cpSync(join(PROJECT, "examples"), folder, { recursive: true });
    const server = spawn(join(PROJECT, "millrace"), ["studio"], {
      cwd: folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [address] = (await once(createInterface(server.stdout), "line")) as [string];
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(address) || faults.push(request.url()),
    );
    page.on("dialog", (dialog) => dialog.accept());
    await provide(new Studio(page, folder, address));
    server.kill();
    await once(server, "exit");
    rmSync(join(folder, ".."), { recursive: true });
    expect(faults).toEqual([]);
  },
});
