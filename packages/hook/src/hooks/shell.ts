import type { ChildProcess } from "node:child_process";
import { maskSecrets } from "@debrief/briefs/store";

// An import would be lifted to the top of the bundle, and slow down every run of the hook.
const { spawn, spawnSync } = process.getBuiltinModule("node:child_process");
const { stripVTControlCharacters } = process.getBuiltinModule("node:util");

const READ_CHARS = 64_000;
const KEPT_CHARS = 4000;
/** How long to wait for the last output, if a process that left the group still holds the pipe. */
const DRAIN_MS = 500;
/** Set for the hook alone. */
const LAUNCHER_VARIABLES = /^(?:ELECTRON_RUN_AS_NODE|NODE_COMPILE_CACHE|DEBRIEF_(?:AGENT_PID|HOME|NODE_OPTIONS))$/;
const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

/** Test runners start browsers and servers in process groups of their own. */
function groupsUnder(pid: number): Set<number> {
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="], { encoding: "utf8" }).stdout ?? "";
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const [family, groups] = [new Set([pid]), new Set([pid])];
  for (const member of family) {
    for (const [child, parent, group] of rows) {
      if (parent !== member || !child || !group) continue;
      family.add(child);
      groups.add(group);
    }
  }
  return groups;
}

/** For a child that leads a process group. */
export function endTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (!pid) return;
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  for (const group of exitCode === null && signalCode === null ? groupsUnder(pid) : [pid]) {
    try {
      process.kill(-group, "SIGKILL");
    } catch {
      // It has already ended.
    }
  }
}

interface ShellOptions {
  cwd: string;
  seconds: number;
  variables?: Record<string, string>;
}

/** Runs one of the user's own commands. No process of it outlives the time limit, or the hook. */
export function runShell(command: string, { cwd, seconds, variables }: ShellOptions) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LAUNCHER_VARIABLES.test(name)));
  const child = spawn(command, {
    cwd,
    shell: true,
    env: { ...inherited, NODE_OPTIONS: process.env.DEBRIEF_NODE_OPTIONS || undefined, ...variables },
    stdio: ["ignore", "pipe", "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  let output = "";
  let failure = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      output = (output + chunk).slice(-READ_CHARS);
    });
  }
  const timer = setTimeout(() => {
    failure = `Stopped at its time limit of ${Math.round(seconds)} s.`;
    endTree(child);
  }, seconds * 1000);
  const abandon = () => {
    endTree(child);
    process.exit(0);
  };
  for (const signal of SIGNALS) process.on(signal, abandon);

  return new Promise<{ passed: boolean; output: string }>((resolve) => {
    function finish() {
      clearTimeout(timer);
      for (const signal of SIGNALS) process.off(signal, abandon);
      const passed = child.exitCode === 0;
      // Masked before it is cut, since half a key is no longer recognised.
      const end = maskSecrets(stripVTControlCharacters(output)).trim().slice(-KEPT_CHARS);
      const last = failure || `Exited with ${child.exitCode ?? child.signalCode}.`;
      resolve({ passed, output: passed ? "" : `${end}\n${last}`.trim() });
    }
    child.on("close", finish).on("error", (error) => {
      failure = error.message;
    });
    child.on("exit", () => {
      endTree(child);
      setTimeout(finish, DRAIN_MS).unref();
    });
  });
}
