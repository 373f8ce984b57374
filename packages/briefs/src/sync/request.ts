// Automatic sync. A writer only leaves word and starts a process, which it never waits for. That process ends once
// there is nothing left to do.
import { join } from "node:path";
import { readJson, statOf, writeJson } from "../disk/files.ts";
import { isRunning } from "../disk/lock.ts";
import { statePath, supportPaths } from "../disk/paths.ts";
import { listChoices } from "./remotes.ts";

/** After this long, a process of that id is taken to be another. */
const RUNNER_MS = 15 * 60_000;

export const SYNC_SCRIPT = "debrief-sync.cjs";

export const requestPaths = (home: string) => ({
  wanted: statePath(home, "sync", "wanted.json"),
  runner: statePath(home, "sync", "runner.json"),
});

export const syncsByItself = (home: string) =>
  statOf(statePath(home, "sync")) !== undefined && listChoices(home).some(({ automatic }) => automatic);

export function requestSync(home: string): void {
  if (!syncsByItself(home)) return;
  const { wanted, runner } = requestPaths(home);
  try {
    writeJson(wanted, true);
    const pid = readJson<number>(runner);
    if (pid && isRunning(pid) && Date.now() - (statOf(runner)?.mtimeMs ?? 0) < RUNNER_MS) return;
    const { spawn } = process.getBuiltinModule("node:child_process");
    const child = spawn(process.execPath, [join(supportPaths(home).bin, SYNC_SCRIPT)], {
      cwd: home,
      env: { ...process.env, DEBRIEF_HOME: home, ELECTRON_RUN_AS_NODE: "1" },
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    });
    child.on("error", () => {}).unref();
    writeJson(runner, child.pid ?? 0);
  } catch {
    // The record is saved, and goes with the next sync.
  }
}
