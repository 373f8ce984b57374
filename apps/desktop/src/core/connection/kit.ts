import { readHookSettings } from "@debrief/hook";
import {
  allowRules,
  commandFiles,
  conditionOf,
  type EntryChoices,
  HOOK_NAMES,
  HOOK_SCRIPT,
  type HookName,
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
  claudePaths,
  type HookEntry,
  type Kit,
  ourHooksIn,
} from "@debrief/settings-installer";
import { isAtLeast, outputOf, programsNamed } from "./programs.ts";
import { remembered } from "./remembered.ts";
import type { Setup } from "./setup.ts";
import { allTargets, placeOf, type Target } from "./target.ts";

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

export const currentChoices = (setup: Setup) => ({
  ...readHookSettings(setup.home),
  judge: remembered(setup).judge,
});

/** The judge runs from its entry alone, so the entry is the truth about it, whatever this machine remembers. */
export function installedJudge(setup: Setup, target: Target): string | undefined {
  if (target.agent !== "claude") return undefined;
  const { user, local = user } = claudePaths(placeOf(setup, target));
  const judge = ourHooksIn(local, MARKS).find(({ handler }) => handler.type === "prompt");
  return judge && conditionOf(String(judge.handler.prompt));
}

const withJudge = <Choices extends EntryChoices>(choices: Choices, judge: string | undefined): Choices =>
  judge ? { ...choices, hooks: [...new Set([...choices.hooks, "judge"])], judge } : choices;

/** What the switches show. */
export function choicesInForce(setup: Setup, targets = allTargets(setup)) {
  const judges = targets.map((target) => installedJudge(setup, target));
  return withJudge(currentChoices(setup), judges.find(Boolean));
}

/** The judge's condition for every project, which a repository's entry has no say in. */
export function usersCondition(setup: Setup): string | undefined {
  const usersOwn = allTargets(setup).filter(({ project }) => !project);
  return choicesInForce(setup, usersOwn).judge;
}

export interface KitOptions {
  choices?: EntryChoices;
  version?: string;
  /** The hook that the user is switching. The entries of any other may be those of a machine that shares the file. */
  switched?: HookName;
}

function kitFor(setup: Setup, target: Target, options: KitOptions): Kit {
  const { agent } = target;
  const { choices = currentChoices(setup), version = remembered(setup).versions?.[agent], switched } = options;
  const hookAgent = withHooks(agent);
  const entries = (chosen: EntryChoices) =>
    hookAgent ? hookEntries(setup, hookAgent, chosen).filter((entry) => understands(agent, version, entry)) : [];
  const eventsOf = (chosen: EntryChoices) => entries(chosen).map(({ event }) => event);
  const needed = eventsOf({ ...choices, hooks: choices.hooks.filter((name) => name === switched) });
  const dropped = eventsOf({ hooks: switched ? [switched] : [], checkSubagents: true }).filter(
    (event) => !needed.includes(event),
  );
  return {
    folder: setup.home,
    hooks: entries(switched === "judge" ? choices : withJudge(choices, installedJudge(setup, target))),
    spareHooks: entries({ hooks: HOOK_NAMES, checkSubagents: true }).filter(({ event }) => !dropped.includes(event)),
    marks: MARKS,
    server: { name: SERVER_NAME, script: SERVER_SCRIPT, ...serverCommand(setup, agent) },
    allowRules: allowRules(setup),
    commands: commandFiles().map(({ name, content }) => ({ file: name, text: content })),
  };
}

export const connectionFor = (setup: Setup, target: Target, options: KitOptions = {}): Connection => ({
  agent: agents[target.agent],
  place: placeOf(setup, target),
  kit: kitFor(setup, target, options),
});
