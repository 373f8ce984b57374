import { execFile } from "node:child_process";
import { globSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import type { Setup } from "./setup.ts";

// An app that is started from the desktop has none of the shell's PATH.
const IN_HOME = [
  ".local/bin",
  ".claude/local",
  ".volta/bin",
  ".nvm/versions/node/*/bin",
  ".asdf/installs/nodejs/*/bin",
  ".local/share/mise/installs/node/*/bin",
  ".local/share/fnm/node-versions/*/installation/bin",
  "Library/Application Support/fnm/node-versions/*/installation/bin",
];
const ON_MAC = ["/opt/homebrew/bin", "/usr/local/bin"];

/** Every program of this name, those on PATH first. */
export function programsNamed(name: string, { env, platform, userHome }: Setup): string[] {
  const folders = [
    ...(env.PATH ?? "").split(delimiter).filter(isAbsolute),
    ...(platform === "darwin" ? ON_MAC : []),
    ...globSync(IN_HOME, { cwd: userHome }).map((folder) => join(userHome, folder)),
  ];
  const names = platform === "win32" ? [name, `${name}.exe`, `${name}.cmd`] : [name];
  return [...new Set(folders.flatMap((folder) => names.map((file) => join(folder, file))))].filter(isFile);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** What a program prints, or nothing if it fails or hangs. */
export async function outputOf(program: string, args: string[], { env, userHome }: Setup): Promise<string> {
  try {
    const options = { env, cwd: userHome, timeout: 10_000, killSignal: "SIGKILL", windowsHide: true } as const;
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  } catch {
    return "";
  }
}

export const isAtLeast = (version: string, least: string) => version.localeCompare(least, "en", { numeric: true }) >= 0;
