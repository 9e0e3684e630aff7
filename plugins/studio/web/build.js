// Maven runs this. With "quick", it skips the checks and does not download their tools.
import { execSync } from "node:child_process";
import console from "node:console";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
  console.warn(
    `The studio is left out: it needs Node 20.19, 22.12 or later, not ${process.version}.`,
  );
  process.exit(0);
}

const quick = process.argv.includes("quick");
const stamp = "node_modules/.installed";
const lock = readFileSync("package-lock.json", "utf8");
const installed = existsSync(stamp) ? readFileSync(stamp, "utf8") : "";
if (installed !== `all\n${lock}` && !(quick && installed === `quick\n${lock}`)) {
  execSync(`npm ci --ignore-scripts --${quick ? "omit" : "include"}=dev`, { stdio: "inherit" });
  writeFileSync(stamp, `${quick ? "quick" : "all"}\n${lock}`);
}
if (!quick) {
  execSync("npm run --silent check", { stdio: "inherit" });
}
execSync("npm run --silent build", { stdio: "inherit" });
