import { readJson, statePath, writeJson } from "@debrief/briefs/lite";
import type { AgentId } from "@debrief/settings-installer";
import type { Runtimes } from "./runtimes.ts";
import type { Setup } from "./setup.ts";

/** What this machine was found to have, and what the user said about it. */
export interface Remembered {
  claudeFolder?: string;
  runtimes?: Runtimes;
  versions?: Partial<Record<AgentId, string>>;
}

const fileOf = (setup: Setup) => statePath(setup.home, "agents.json");

export const remembered = (setup: Setup): Remembered => readJson<Remembered>(fileOf(setup)) ?? {};

export const remember = (setup: Setup, facts: Remembered) =>
  writeJson(fileOf(setup), { ...remembered(setup), ...facts });
