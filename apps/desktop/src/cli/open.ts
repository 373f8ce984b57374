import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { supportFolder, supportPaths } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import type { Command } from "commander";
import { OPENED } from "../contract/channels.ts";
import { serveUntilStopped } from "./serve.ts";

const DOWNLOAD_MS = 5 * 60_000;

function electronCommand(): [string, ...string[]] {
  // In the packaged app this command runs on the app's own executable.
  if (process.versions.electron) return [process.execPath];
  // Loading the package downloads Electron if need be, and fails noisily if it cannot.
  const { stdout } = spawnSync(process.execPath, ["-p", "require('electron')"], {
    cwd: import.meta.dirname,
    encoding: "utf8",
    timeout: DOWNLOAD_MS,
  });
  const program = stdout.trim().split("\n").at(-1) ?? "";
  if (!existsSync(program)) throw new Refusal("Electron is not installed and could not be downloaded");
  return [program, join(import.meta.dirname, "../main/main.cjs")];
}

async function openWindow() {
  // An editor's terminal may have set ELECTRON_RUN_AS_NODE, under which Electron opens nothing.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  if (process.platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY) throw new Refusal("There is no display");

  const [program, ...args] = electronCommand();
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const { state } = supportPaths(supportFolder());
  mkdirSync(state, { recursive: true, mode: 0o700 });
  const log = join(state, "app.log");
  // A person gets their prompt back. A script or a service keeps a process that it can wait for and stop.
  const detached = Boolean(process.stdout.isTTY);
  const app = spawn(program, args, { env, detached, stdio: ["ignore", "pipe", openSync(log, "w")] });
  if (!detached) for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => app.kill());

  const closed = once(app, "close");
  const opened = new Promise((resolve) => app.stdout?.on("data", (text) => text.includes(OPENED) && resolve(true)));
  if (!(await Promise.race([opened, closed.then(() => false)]))) {
    throw new Refusal(
      `Electron did not start (${readFileSync(log, "utf8").trim().split("\n").at(-1) || "no message"})`,
    );
  }
  console.log(OPENED);
  if (detached) process.exit();
  process.exitCode = (await closed)[0] ?? 1;
}

export function addOpenCommand(program: Command) {
  program
    .command("open", { isDefault: process.argv.length === 2 })
    .description("open the app (the default)")
    .action(() =>
      openWindow().catch((error: Error) => {
        console.error(`${error.message}, so Debrief is served for a browser instead.`);
        return serveUntilStopped({});
      }),
    );
}
