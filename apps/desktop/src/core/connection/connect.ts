import { existsSync, realpathSync } from "node:fs";
import { Refusal } from "@debrief/briefs/model";
import { checkoutOf, maskSecrets, supportPaths } from "@debrief/briefs/store";
import {
  type AgentId,
  type Change,
  diffOf,
  previewConnection,
  readLedger,
  setConnected,
} from "@debrief/settings-installer";
import { remember, remembered } from "./remembered.ts";
import { installScripts } from "./scripts.ts";
import { type Setup, stateFolder } from "./setup.ts";
import { agentVersion, connectionFor, type KitOptions, type Target, userTarget } from "./target.ts";

export const RESTART_NOTICE = "Sessions that are already open need a restart to get the memory server.";

export interface ShownChange {
  path: string;
  diff: string;
}

// A neighbouring line may hold another server's key, and a diff gets pasted into bug reports.
export const shown = (changes: Change[]): ShownChange[] =>
  changes.map((change) => ({ path: change.path, diff: maskSecrets(diffOf(change)) }));

export function projectTarget(setup: Setup, agent: AgentId, folder: string): Target {
  const { root } = checkoutOf(folder);
  if (root === realpathSync(setup.userHome)) {
    throw new Refusal("Your home folder cannot be connected as a project. Run this inside the repository.");
  }
  return { ...userTarget(setup, agent), project: root };
}

export async function preview(setup: Setup, target: Target, on: boolean): Promise<Change[]> {
  const version = on ? await agentVersion(setup, target.agent) : undefined;
  return previewConnection(stateFolder(setup), connectionFor(setup, target, { version }), on);
}

export async function connect(setup: Setup, target: Target, options: KitOptions = {}): Promise<Change[]> {
  const version = await agentVersion(setup, target.agent);
  const connection = connectionFor(setup, target, { version, ...options });
  // A refusal comes before anything is written, and the scripts before the entries that start them.
  previewConnection(stateFolder(setup), connection, true);
  await installScripts(setup);
  if (version) remember(setup, { versions: { ...remembered(setup).versions, [target.agent]: version } });
  return setConnected(stateFolder(setup), connection, true);
}

/** The scripts stay, since sessions that are open still use them. */
export const disconnect = (setup: Setup, target: Target) =>
  setConnected(stateFolder(setup), connectionFor(setup, target), false);

/** Completes a connect or a disconnect that was killed between two files. One that is refused is left for Doctor. */
export async function finishInterrupted(setup: Setup): Promise<void> {
  for (const { unfinished, agent, relocated, project } of readLedger(stateFolder(setup)).connections) {
    if (!unfinished) continue;
    await (unfinished === "on" ? connect : disconnect)(setup, { agent, relocated, project }).catch(() => {});
  }
}

/** For the app's start: after an update or a move, agents get this version's scripts and runtime. */
export async function refreshConnections(setup: Setup): Promise<void> {
  await finishInterrupted(setup);
  const connected = readLedger(stateFolder(setup)).connections.length > 0;
  if (connected || existsSync(supportPaths(setup.home).bin)) await installScripts(setup);
}
