import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const PROJECT = join(import.meta.dirname, "../../../..");

function isFirefox(page: Page): boolean {
  return page.context().browser()?.browserType().name() === "firefox";
}

/** In Firefox, `fill` assigns the text, and React takes what is assigned for its own doing. */
function letReactSeeFills(): void {
  type Tracked = { _valueTracker?: { setValue(value: string): void } } | null;
  addEventListener(
    "input",
    ({ isTrusted, target }) => isTrusted || (target as Tracked)?._valueTracker?.setValue("\0"),
    true,
  );
}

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
    const entry = this.page.getByLabel("Palette").getByRole("button", { name: type, exact: true });
    const canvas = this.page.locator(".canvas");
    if (isFirefox(this.page)) {
      // Its driver cannot drag and drop, so it gets the events of that.
      const edge = await canvas.boundingBox();
      const [clientX, clientY] = [(edge?.x ?? 0) + x, (edge?.y ?? 0) + y];
      const dataTransfer = await this.page.evaluateHandle(() => new DataTransfer());
      await entry.dispatchEvent("dragstart", { dataTransfer });
      await canvas.locator(".react-flow").dispatchEvent("drop", { dataTransfer, clientX, clientY });
    } else {
      await entry.dragTo(canvas, { targetPosition: { x, y } });
    }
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

  /** With SCREENS set, keeps a picture in each theme and width, under target/screens. */
  async shot(name: string): Promise<void> {
    const { page } = this;
    const size = page.viewportSize();
    // In Firefox, Playwright would add a style that the page's policy forbids.
    if (!process.env.SCREENS || !size || isFirefox(page)) {
      return;
    }
    const setTheme = (theme: string) =>
      page.locator("html").evaluate((root, to) => (root.dataset.theme = to), theme);
    const before = (await page.locator("html").getAttribute("data-theme")) ?? "light";
    for (const width of [1024, 1440]) {
      await page.setViewportSize({ ...size, width });
      for (const theme of ["light", "dark"]) {
        await setTheme(theme);
        await page.screenshot({ path: `../target/screens/${name}-${theme}-${width}.png` });
      }
    }
    await setTheme(before);
    await page.setViewportSize(size);
  }
}

export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, provide) => {
    const folder = join(mkdtempSync(join(tmpdir(), "millrace-studio-")), "examples");
    cpSync(join(PROJECT, "examples"), folder, { recursive: true });
    const server = spawn(join(PROJECT, "millrace"), ["studio"], {
      cwd: folder,
      env: { ...process.env, MILLRACE_HISTORY: join(folder, "../history") },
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
    if (isFirefox(page)) {
      await page.addInitScript(letReactSeeFills);
    }
    await provide(new Studio(page, folder, address));
    server.kill();
    await once(server, "exit");
    rmSync(join(folder, ".."), { recursive: true });
    expect(faults).toEqual([]);
  },
});
