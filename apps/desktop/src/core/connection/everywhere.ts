import { existsSync, rmSync } from "node:fs";
import { supportPaths } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import { AGENT_IDS, type Change, ConfigRefusal } from "@debrief/settings-installer";
import { setPathCommand } from "../path-command.ts";
import { connect, disconnect } from "./connect.ts";
import { remember, remembered } from "./remembered.ts";
import type { Setup } from "./setup.ts";
import { connectedTargets, isInstalled } from "./status.ts";
import { nameOf, type Target, userTarget } from "./target.ts";

/** One agent's refusal does not keep the others from their turn. */
export async function forEachTarget(targets: Target[], act: (target: Target) => Promise<Change[]>): Promise<Change[]> {
  const changes: Change[] = [];
  const refusals: string[] = [];
  for (const target of targets) {
    try {
      changes.push(...(await act(target)));
    } catch (error) {
      if (!(error instanceof ConfigRefusal)) throw error;
      refusals.push(`${nameOf(target)} was left as it was. ${error.summary}`);
    }
  }
  if (refusals.length > 0) throw new Refusal(refusals.join("\n"));
  return changes;
}

export const isGone = ({ project }: Pick<Target, "project">) => project !== undefined && !existsSync(project);

/** What the main switch connects. */
export function usualTargets(setup: Setup): Target[] {
  const earlier = (remembered(setup).switchedOff ?? []).filter((target) => !isGone(target));
  if (earlier.length > 0) return earlier;
  const found = AGENT_IDS.filter((agent) => isInstalled(setup, agent));
  return (found.length > 0 ? found : ["claude" as const]).map((agent) => userTarget(setup, agent));
}

export async function connectEverywhere(setup: Setup): Promise<void> {
  await forEachTarget(usualTargets(setup), (target) => connect(setup, target));
  remember(setup, { switchedOff: undefined });
}

export function disconnectEverywhere(setup: Setup, folders: string[] = []): Promise<Change[]> {
  const targets = connectedTargets(setup, folders);
  if (targets.length > 0) remember(setup, { switchedOff: targets });
  return forEachTarget(targets, (target) => disconnect(setup, target));
}

/** Takes Debrief out of every agent, and then its scripts out of the support folder. The memory stays. */
export async function removeEverywhere(setup: Setup, folders: string[]): Promise<Change[]> {
  const changes = await disconnectEverywhere(setup, folders);
  setPathCommand(setup, false);
  rmSync(supportPaths(setup.home).bin, { recursive: true, force: true });
  return changes;
}
