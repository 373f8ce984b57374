import { readHookSettings } from "@debrief/hook";
import {
  allowRules,
  commandFiles,
  type EntryChoices,
  HOOK_NAMES,
  HOOK_SCRIPT,
  hookEntries,
  JUDGE_OPENING,
  SERVER_NAME,
  SERVER_SCRIPT,
  serverCommand,
} from "@debrief/hook/install";
import { type AgentId, agents, type Connection, type HookEntry, type Kit } from "@debrief/settings-installer";
import { isAtLeast, outputOf, programsNamed } from "./programs.ts";
import { remembered } from "./remembered.ts";
import type { Setup } from "./setup.ts";
import { placeOf, type Target } from "./target.ts";

export const MARKS: Kit["marks"] = { script: HOOK_SCRIPT, prompt: JUDGE_OPENING };

/** VS Code gets the server alone. */
export const withHooks = (agent: AgentId) => (agent === "vscode" ? undefined : agent);

/** Asked only of an agent whose older versions would stumble on an entry. */
export async function agentVersion(setup: Setup, agent: AgentId): Promise<string | undefined> {
  const [program] = agents[agent].since ? programsNamed(agents[agent].program, setup) : [];
  return program && /\d+\.\d+\.\d+/.exec(await outputOf(program, ["--version"], setup))?.[0];
}

export function understands(agent: AgentId, version: string | undefined, { event, handler }: HookEntry): boolean {
  const { since = {} } = agents[agent];
  return [event, String(handler.type)].every((feature) => !version || isAtLeast(version, since[feature] ?? "0"));
}

export const currentChoices = (setup: Setup): EntryChoices => ({
  ...readHookSettings(setup.home),
  judge: remembered(setup).judge,
});

export interface KitOptions {
  choices?: EntryChoices;
  version?: string;
  /** Also remove the entries of hooks that are off here, which another machine that shares the file may have added. */
  exact?: boolean;
}

function kitFor(setup: Setup, agent: AgentId, options: KitOptions): Kit {
  const { choices = currentChoices(setup), version = remembered(setup).versions?.[agent], exact } = options;
  const hookAgent = withHooks(agent);
  const entries = (chosen: EntryChoices) =>
    hookAgent ? hookEntries(setup, hookAgent, chosen).filter((entry) => understands(agent, version, entry)) : [];
  return {
    folder: setup.home,
    hooks: entries(choices),
    spareHooks: exact ? [] : entries({ hooks: HOOK_NAMES, checkSubagents: true }),
    marks: MARKS,
    server: { name: SERVER_NAME, script: SERVER_SCRIPT, ...serverCommand(setup, hookAgent) },
    allowRules: allowRules(setup),
    commands: commandFiles().map(({ name, content }) => ({ file: name, text: content })),
  };
}

export const connectionFor = (setup: Setup, target: Target, options: KitOptions = {}): Connection => ({
  agent: agents[target.agent],
  place: placeOf(setup, target),
  kit: kitFor(setup, target.agent, options),
});
