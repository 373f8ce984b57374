import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { maskSecrets, supportPaths } from "@debrief/briefs/store";
import { settleStops } from "@debrief/hook";
import { SERVER_NAME, serverCommand } from "@debrief/hook/install";
import { type Change, diffOf, onFile, previewConnection, readLedger, setConnected } from "@debrief/settings-installer";
import type { ShownChange } from "../../contract/settings.ts";
import { agentVersion, connectionFor, installedJudge, type KitOptions } from "./kit.ts";
import { remember, remembered } from "./remembered.ts";
import { installScripts } from "./scripts.ts";
import { type Setup, stateFolder } from "./setup.ts";
import { type Target, targetOf } from "./target.ts";

// The user may have put a key into an entry of ours, which a disconnect shows in full.
export const shown = (changes: Change[]): ShownChange[] =>
  changes.map((change) => ({ path: change.path, diff: maskSecrets(diffOf(change)) }));

export async function preview(setup: Setup, target: Target, on: boolean, options: KitOptions = {}): Promise<Change[]> {
  const version = on ? await agentVersion(setup, target.agent) : undefined;
  return previewConnection(stateFolder(setup), connectionFor(setup, target, { version, ...options }), on);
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
export async function disconnect(setup: Setup, target: Target): Promise<Change[]> {
  // No agent may be left to read the store.
  settleStops(setup.home);
  // The entry may hold the only copy of the condition. A repository's must not become that of every project.
  const judge = !target.project && installedJudge(setup, target);
  if (judge && judge !== remembered(setup).judge) onFile(setup.home, () => remember(setup, { judge }));
  return setConnected(stateFolder(setup), connectionFor(setup, target), false);
}

/** The entry for an MCP client that Debrief does not know, with the scripts that it starts put in place. */
export async function clientSnippet(setup: Setup): Promise<string> {
  await installScripts(setup);
  return JSON.stringify({ mcpServers: { [SERVER_NAME]: serverCommand(setup) } }, null, 2);
}

/** Completes a connect or a disconnect that was killed between two files. One that is refused is left for Doctor. */
export async function finishInterrupted(setup: Setup, except?: Target): Promise<void> {
  for (const known of readLedger(stateFolder(setup)).connections) {
    if (!known.unfinished || isDeepStrictEqual(targetOf(known), except)) continue;
    await (known.unfinished === "on" ? connect : disconnect)(setup, targetOf(known)).catch(() => {});
  }
}

/** For the app's start: after an update or a move, agents get this version's scripts and runtime. */
export async function refreshConnections(setup: Setup): Promise<void> {
  await finishInterrupted(setup);
  const connected = readLedger(stateFolder(setup)).connections.length > 0;
  if (connected || existsSync(supportPaths(setup.home).bin)) await installScripts(setup);
}
