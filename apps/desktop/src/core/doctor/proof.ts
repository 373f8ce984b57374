// Runs what agents run. The installed scripts are linked into a throwaway home, so that nothing real is touched.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileBrief, openMemory, supportPaths } from "@debrief/briefs";
import { type Agent, hookEntries, serverCommand } from "@debrief/hook/install";
import { agents } from "@debrief/settings-installer";
import { runProgram } from "../connection/programs.ts";
import type { Setup } from "../connection/setup.ts";
import { excerpt } from "./problem.ts";

export async function inThrowawayFolder<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "debrief-doctor-"));
  try {
    return await action(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

const inThrowawayHome = <T>(setup: Setup, action: (throwaway: Setup) => Promise<T>) =>
  inThrowawayFolder((userHome) => {
    const home = join(userHome, ".debrief");
    mkdirSync(home);
    symlinkSync(supportPaths(setup.home).bin, supportPaths(home).bin, "junction");
    const env = { ...setup.env, HOME: userHome, USERPROFILE: userHome, DEBRIEF_HOME: home };
    return action({ ...setup, userHome, home, env });
  });

function throwawayBrief({ home, userHome }: Setup) {
  const memory = openMemory({ home });
  try {
    return fileBrief(memory, { text: "Doctor's test", folder: userHome });
  } finally {
    memory.close();
  }
}

/** Why the hook does not ask for the report of a brief, if it does not. */
export const hookFailure = (setup: Setup, agent: Agent) =>
  inThrowawayHome(setup, async (throwaway) => {
    const { userHome: cwd, env, platform } = throwaway;
    const { id, prompt } = throwawayBrief(throwaway);
    const origin =
      agent === "cursor" ? { conversation_id: "doctor", workspace_roots: [cwd] } : { session_id: "doctor", cwd };
    const [shell, ...flags] = platform === "win32" ? ["powershell", "-NoProfile", "-Command"] : ["/bin/sh", "-c"];
    let stdout = "";
    for (const { event, handler } of hookEntries(throwaway, agent, { hooks: ["report"] }).slice(0, 2)) {
      const input = JSON.stringify({ ...origin, hook_event_name: event, prompt });
      ({ stdout } = await runProgram(shell, [...flags, String(handler.command)], { env, cwd, input }));
    }
    if (stdout.includes(id)) return undefined;
    return `The hook did not ask for a report on a test brief in ${agents[agent].name}. It printed ${excerpt(stdout)}.`;
  });

const CLIENT = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "doctor", version: "1" } };
const CONVERSATION = [
  { id: 1, method: "initialize", params: CLIENT },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

/** Why the memory server does not list its tools, if it does not. */
export const serverFailure = (setup: Setup) =>
  inThrowawayHome(setup, async (throwaway) => {
    const { command, args } = serverCommand(throwaway);
    const input = CONVERSATION.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    const until = /"name":"save_outcome"/;
    const { stdout, stderr } = await runProgram(command, args, {
      env: throwaway.env,
      cwd: throwaway.userHome,
      input,
      until,
    });
    if (until.test(stdout)) return undefined;
    const printed = (/.*Error.*/.exec(stderr)?.[0] ?? stderr + stdout).replaceAll(throwaway.home, () => setup.home);
    return `The memory server does not answer. It printed ${excerpt(printed)}.`;
  });
