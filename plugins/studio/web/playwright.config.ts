import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(program: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

// The command line's StudioIT runs these tests, against the built installation.
export default defineConfig({
  testDir: "browser",
  projects: [
    { name: "chromium", testMatch: "*.browser.ts" },
    {
      // This goes through WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks.
      name: "firefox",
      testMatch: "*.browser.ts",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        screenshot: "off",
        launchOptions: {
          executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
        },
      },
    },
    { name: "speed", testMatch: "*.measure.ts" },
  ],
  outputDir: "../target/browser",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: Number(process.env.PATIENCE_MS ?? 20_000) },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 860 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
