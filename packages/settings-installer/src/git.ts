import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { targetOf } from "./files/read.ts";

function git(folder: string, ...args: string[]): string | undefined {
  // A repository's own config can name a monitor program, which git would start.
  const options = { cwd: folder, encoding: "utf8", windowsHide: true } as const;
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", "--literal-pathspecs", ...args], options);
  return status === 0 ? stdout.trim() : undefined;
}

export function isTracked(path: string): boolean {
  const target = targetOf(path);
  return existsSync(target) && Boolean(git(dirname(target), "ls-files", "--", basename(target)));
}

/** The repository's private ignore list, if the folder is in one. */
export function excludeFileOf(folder: string): string | undefined {
  const path = git(folder, "rev-parse", "--git-path", "info/exclude");
  return path && resolve(folder, path);
}
