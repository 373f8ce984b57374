import { spawn } from "node:child_process";
import { globSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { endTree } from "@debrief/hook";
import type { HookRun } from "@debrief/settings-installer";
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
const MOST_OUTPUT = 1_000_000;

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

interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  cwd: string;
  input?: string;
  seconds?: number;
  /** For a server: its input stays open, and it is ended once its output matches. */
  until?: RegExp;
}

/** Runs a program to its end or its time limit, and leaves no process of it behind. It never rejects. */
export function runProgram(program: string, args: string[], options: ProgramOptions): Promise<HookRun> {
  const { env, cwd, input = "", seconds = 20, until } = options;
  const run: HookRun = { code: null, stdout: "", stderr: "", timedOut: false };
  return new Promise<HookRun>((resolve) => {
    const child = spawn(program, args, { env, cwd, detached: process.platform !== "win32", windowsHide: true });
    const timer = setTimeout(() => finish({ timedOut: true }), seconds * 1000);
    function finish(end: Partial<HookRun>) {
      clearTimeout(timer);
      endTree(child);
      for (const stream of child.stdio) stream?.destroy();
      resolve({ ...run, ...end });
    }
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        run[name] = (run[name] + text).slice(0, MOST_OUTPUT);
        if (until?.test(run.stdout)) finish({ code: 0 });
      });
    }
    child.on("error", ({ message }) => finish({ stderr: message })).on("close", (code) => finish({ code }));
    child.stdin.on("error", () => {})[until ? "write" : "end"](input);
  }).catch(({ message }: Error) => ({ ...run, stderr: message }));
}

/** What a program prints, or nothing if it fails or hangs. */
export async function outputOf(program: string, args: string[], { env, userHome }: Setup): Promise<string> {
  const { code, stdout } = await runProgram(program, args, { env, cwd: userHome, seconds: 10 });
  return code === 0 ? stdout.trim() : "";
}

export const isAtLeast = (version: string, least: string) => version.localeCompare(least, "en", { numeric: true }) >= 0;
