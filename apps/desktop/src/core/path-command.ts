// Puts `debrief` on PATH for the packaged app, as a short script that starts the CLI on the app's own executable.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { posix, win32 } from "node:path";
import { writeAtomically } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import { shellWord } from "@debrief/hook/install";
import type { PathCommand } from "../contract/app.ts";
import type { Setup } from "./connection/setup.ts";

const SIGNATURE = "Written by Debrief, which keeps it pointing at the app.";

export function commandFile({ platform, userHome, env }: Setup, executable: string, script: string) {
  if (platform === "win32") {
    // The one folder of the user's that is on PATH in every Windows.
    const folder = win32.join(env.LOCALAPPDATA ?? win32.join(userHome, "AppData/Local"), "Microsoft/WindowsApps");
    const start = [executable, script].map((path) => `"${path.replaceAll("%", "%%")}"`).join(" ");
    const lines = ["@echo off", `rem ${SIGNATURE}`, "setlocal", "chcp 65001 >nul <nul", "set ELECTRON_RUN_AS_NODE=1"];
    return { path: win32.join(folder, "debrief.cmd"), content: [...lines, `${start} %*`, ""].join("\r\n") };
  }
  const start = [executable, script].map(shellWord).join(" ");
  return {
    path: posix.join(userHome, ".local/bin/debrief"),
    content: `#!/bin/sh\n# ${SIGNATURE}\nELECTRON_RUN_AS_NODE=1 exec ${start} "$@"\n`,
  };
}

/** Nothing in a checkout or an npm install, where npm provides the command. */
function wantedFile(setup: Setup) {
  const [, archive] = /^(.*app\.asar)[\\/]/.exec(import.meta.dirname) ?? [];
  return archive && commandFile(setup, process.execPath, `${archive}/dist/cli/debrief.cjs`);
}

const isOurs = (path: string) => existsSync(path) && readFileSync(path).includes(SIGNATURE);

export function pathCommand(setup: Setup): PathCommand | null {
  const file = wantedFile(setup);
  return file ? { path: file.path, on: isOurs(file.path) } : null;
}

export function setPathCommand(setup: Setup, on: boolean): void {
  const file = wantedFile(setup);
  if (!file) return;
  const ours = isOurs(file.path);
  if (on && !ours && existsSync(file.path)) {
    throw new Refusal(`${file.path} is another program, and was left as it is. Remove it to use the app's command.`);
  }
  if (on) writeAtomically(file.path, file.content, { mode: 0o755 });
  else if (ours) rmSync(file.path);
}

/** After the app was moved or updated. */
export const refreshPathCommand = (setup: Setup) => setPathCommand(setup, pathCommand(setup)?.on ?? false);
