import { resolve } from "node:path";
import {
  allowRules,
  commandFiles,
  DEFAULT_HOOKS,
  type EntryChoices,
  HOOK_NAMES,
  HOOK_SCRIPT,
  hookEntries,
  JUDGE_OPENING,
  SERVER_NAME,
  SERVER_SCRIPT,
  serverCommand,
} from "@debrief/hook/install";
import {
  type AgentId,
  agents,
  type Connection,
  type HookEntry,
  type Kit,
  readLedger,
} from "@debrief/settings-installer";
import { isAtLeast, outputOf, programsNamed } from "./programs.ts";
import { remembered } from "./remembered.ts";
import { type Setup, stateFolder } from "./setup.ts";

/** One agent in one place: for the user, or for one repository. */
export interface Target {
  agent: AgentId;
  relocated?: string;
  project?: string;
}

export const AGENT_IDS = Object.keys(agents) as AgentId[];

export const targetKey = ({ agent, relocated, project }: Target) => JSON.stringify([agent, relocated, project]);

/** An agent where it would look for its config if it were started from here. */
export function userTarget(setup: Setup, agent: AgentId): Target {
  const { folderVariable } = agents[agent];
  const named = agent === "claude" ? remembered(setup).claudeFolder : undefined;
  const folder = (folderVariable && setup.env[folderVariable]) || named;
  return { agent, relocated: folder ? resolve(folder) : undefined };
}

/** Every agent for this user, then whatever else this machine has connected. */
export function allTargets(setup: Setup): Target[] {
  const known = readLedger(stateFolder(setup)).connections;
  const targets = [...AGENT_IDS.map((agent) => userTarget(setup, agent)), ...known];
  const plain = targets.map(({ agent, relocated, project }) => ({ agent, relocated, project }));
  return [...new Map(plain.map((target) => [targetKey(target), target])).values()];
}

/** Asked only of an agent whose older versions would stumble on an entry. */
export async function agentVersion(setup: Setup, agent: AgentId): Promise<string | undefined> {
  const [program] = agents[agent].since ? programsNamed(agents[agent].program, setup) : [];
  return program && /\d+\.\d+\.\d+/.exec(await outputOf(program, ["--version"], setup))?.[0];
}

export function understands(agent: AgentId, version: string | undefined, { event, handler }: HookEntry): boolean {
  const { since = {} } = agents[agent];
  return [event, String(handler.type)].every((feature) => !version || isAtLeast(version, since[feature] ?? "0"));
}

export interface KitOptions {
  choices?: EntryChoices;
  version?: string;
  /** Also remove the entries of hooks that are off here, which another machine that shares the file may have added. */
  exact?: boolean;
}

function kitFor(setup: Setup, agent: AgentId, options: KitOptions): Kit {
  const { choices = { hooks: DEFAULT_HOOKS }, version = remembered(setup).versions?.[agent], exact } = options;
  const hookAgent = agent === "vscode" ? undefined : agent;
  const entries = (chosen: EntryChoices) =>
    hookAgent ? hookEntries(setup, hookAgent, chosen).filter((entry) => understands(agent, version, entry)) : [];
  return {
    folder: setup.home,
    hooks: entries(choices),
    spareHooks: exact ? [] : entries({ hooks: HOOK_NAMES, checkSubagents: true }),
    marks: { script: HOOK_SCRIPT, prompt: JUDGE_OPENING },
    server: { name: SERVER_NAME, script: SERVER_SCRIPT, ...serverCommand(setup, hookAgent) },
    allowRules: allowRules(setup),
    commands: commandFiles().map(({ name, content }) => ({ file: name, text: content })),
  };
}

export const connectionFor = (setup: Setup, { agent, ...where }: Target, options: KitOptions = {}): Connection => ({
  agent: agents[agent],
  place: { platform: setup.platform, home: setup.userHome, ...where },
  kit: kitFor(setup, agent, options),
});
