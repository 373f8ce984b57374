// Runs the end-to-end tests. On Linux they get a display of their own, so they never touch the user's clipboard.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const playwright = [process.execPath, createRequire(import.meta.url).resolve("@playwright/test/cli"), "test"];
const hasXvfb = process.platform === "linux" && !spawnSync("xvfb-run", ["--help"]).error;
const display = hasXvfb ? ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24"] : [];
const [command, ...args] = [...display, ...playwright, ...process.argv.slice(2)];
process.exitCode = spawnSync(command, args, { stdio: "inherit" }).status ?? 1;
