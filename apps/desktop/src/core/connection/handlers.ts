import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { Refusal } from "@debrief/briefs/model";
import { ConfigRefusal } from "@debrief/settings-installer";
import type { Handlers } from "../../contract/method.ts";
import type { ConnectionPreview, settingsMethods } from "../../contract/settings.ts";
import type { Core } from "../core.ts";
import { surroundings } from "../switchboard/repositories.ts";
import { clientSnippet, connect, disconnect, preview, shown } from "./connect.ts";
import { connectEverywhere, disconnectEverywhere, removeEverywhere, usualTargets } from "./everywhere.ts";
import { remember } from "./remembered.ts";
import { lastReports } from "./reports.ts";
import { currentSetup, type Setup } from "./setup.ts";
import { connectedTargets, connectionRow, inspect, isInstalled } from "./status.ts";
import { allTargets, idOf, nameOf, type Target, userTarget } from "./target.ts";
import { watchConfigOnce } from "./watch.ts";

async function previewOf(setup: Setup, target: Target): Promise<ConnectionPreview> {
  const about = { id: idOf(setup, target), name: nameOf(target), connecting: inspect(setup, target).state === "off" };
  try {
    return { ...about, changes: shown(await preview(setup, target, about.connecting)) };
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    return { ...about, changes: [], refusal: error.summary };
  }
}

function typedFolder(setup: Setup, typed: string): string {
  const folder = typed.trim().replace(/^~(?=$|[\\/])/, () => setup.userHome);
  if (isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return resolve(folder);
  throw new Refusal(`${typed.trim()} is not the full path of a folder. Nothing was changed.`);
}

export const connectionHandlers: Handlers<typeof settingsMethods, Core> = {
  "agents.list"(_, { home, emit }) {
    const setup = currentSetup(home);
    watchConfigOnce(setup, () => emit("config.changed", undefined));
    const rows = allTargets(setup).map((target) => connectionRow(setup, target));
    return { rows };
  },
  "agents.preview"(_, { home }) {
    const setup = currentSetup(home);
    const found = allTargets(setup).filter(({ agent }) => isInstalled(setup, agent));
    const targets = [...connectedTargets(setup), ...usualTargets(setup), ...found];
    const distinct = new Map(targets.map((target) => [idOf(setup, target), target]));
    return Promise.all([...distinct.values()].map((target) => previewOf(setup, target)));
  },
  async "agents.set"({ connection, on }, { home }) {
    const setup = currentSetup(home);
    const target = allTargets(setup).find((candidate) => idOf(setup, candidate) === connection);
    if (!target) throw new Refusal("That connection is gone. Nothing was changed.");
    await (on ? connect : disconnect)(setup, target);
  },
  async "agents.setAll"(on, { home }) {
    await (on ? connectEverywhere : disconnectEverywhere)(currentSetup(home));
  },
  async "agents.removeAll"(_, core) {
    const { setup, folders } = surroundings(core);
    return (await removeEverywhere(setup, folders)).length > 0;
  },
  "agents.lastReports": (_, { memory }) => lastReports(memory),
  "agents.claudeFolder": (_, { home }) => userTarget(currentSetup(home), "claude").relocated ?? null,
  "agents.setClaudeFolder"(typed, { home }) {
    const setup = currentSetup(home);
    if (setup.env.CLAUDE_CONFIG_DIR) {
      throw new Refusal("Debrief was started with CLAUDE_CONFIG_DIR set, and that decides. Nothing was changed.");
    }
    remember(setup, { claudeFolder: typed.trim() ? typedFolder(setup, typed) : undefined, switchedOff: undefined });
  },
  "agents.snippet": (_, { home }) => clientSnippet(currentSetup(home)),
};
