import { readJson, statePath, writeJson } from "@debrief/briefs/lite";
import type { AgentId } from "@debrief/settings-installer";
import type { Runtimes } from "./runtimes.ts";
import type { Setup } from "./setup.ts";
import type { Target } from "./target.ts";

/** What this machine was found to have, and what the user said about it. */
export interface Remembered {
  claudeFolder?: string;
  /** The user's condition for the judge hook. */
  judge?: string;
  /** What the main switch disconnected, and will connect again. */
  switchedOff?: Target[];
  runtimes?: Runtimes;
  versions?: Partial<Record<AgentId, string>>;
}

const fileOf = (setup: Setup) => statePath(setup.home, "agents.json");

export const remembered = (setup: Setup): Remembered => readJson<Remembered>(fileOf(setup)) ?? {};

export const remember = (setup: Setup, facts: Remembered) =>
  writeJson(fileOf(setup), { ...remembered(setup), ...facts });
