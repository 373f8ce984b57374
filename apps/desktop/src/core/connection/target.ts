import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "@debrief/briefs/model";
import { checkoutOf } from "@debrief/briefs/store";
import { AGENT_IDS, type AgentId, agents, type Place, readLedger } from "@debrief/settings-installer";
import { remembered } from "./remembered.ts";
import { type Setup, stateFolder } from "./setup.ts";

/** One agent in one place: for the user, or for one repository. */
export interface Target {
  agent: AgentId;
  relocated?: string;
  project?: string;
}

export const targetOf = ({ agent, relocated, project }: Target): Target => ({ agent, relocated, project });

export const shortId = (...parts: unknown[]) => hash("sha256", JSON.stringify(parts)).slice(0, 8);

export const idOf = (setup: Setup, target: Target) =>
  isDeepStrictEqual(targetOf(target), userTarget(setup, target.agent))
    ? target.agent
    : shortId(target.agent, target.relocated, target.project);

export function nameOf({ agent, relocated, project }: Target): string {
  const where = project ?? relocated;
  return agents[agent].name + (where ? ` in ${where}` : "");
}

export const placeOf = ({ platform, userHome, env }: Setup, { relocated, project }: Omit<Target, "agent">): Place => ({
  platform,
  home: userHome,
  relocated,
  project,
  policy: env.DEBRIEF_POLICY_FOLDER,
});

/** An agent where it would look for its config if it were started from here. */
export function userTarget(setup: Setup, agent: AgentId): Target {
  const { folderVariable, folder } = agents[agent];
  const named = agent === "claude" ? remembered(setup).claudeFolder : undefined;
  const given = (folderVariable && setup.env[folderVariable]) || named;
  const relocated = given ? resolve(given) : undefined;
  // A variable may well name the usual folder. For Claude Code that still moves `.claude.json`.
  const usual = agent !== "claude" && folder(placeOf(setup, { relocated })) === folder(placeOf(setup, {}));
  return targetOf({ agent, relocated: usual ? undefined : relocated });
}

export function projectTarget(setup: Setup, agent: AgentId, folder: string): Target {
  const { root } = checkoutOf(folder);
  if (root === realpathSync(setup.userHome)) {
    throw new Refusal("Your home folder cannot be connected as a project. Run this inside the repository.");
  }
  return { ...userTarget(setup, agent), project: root };
}

/** Every agent for this user, then whatever else this machine has connected. */
export function allTargets(setup: Setup): Target[] {
  const known = readLedger(stateFolder(setup)).connections.map(targetOf);
  const targets = [...AGENT_IDS.map((agent) => userTarget(setup, agent)), ...known];
  return [...new Map(targets.map((target) => [idOf(setup, target), target])).values()];
}
