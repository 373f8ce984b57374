import { type Agent, CHECKS_SECONDS, FORMAT_SECONDS, type HookName, type Moment } from "../model.ts";
import {
  fromUserHome,
  HOOK_SCRIPT,
  launcherName,
  launcherPath,
  type Place,
  powerShellWord,
  shellWord,
} from "./place.ts";

export interface HookEntry {
  /** The agent's own name for the event. */
  event: string;
  matcher?: string;
  /** To be written as it is: in a group's `hooks`, or for Cursor straight into the event's list. */
  handler: Record<string, string | number>;
}

export interface EntryChoices {
  hooks: readonly HookName[];
  /** The user's condition for `judge`, which has no entry without one. */
  judge?: string;
  /** Whether done checks also run when a subagent stops. */
  checkSubagents?: boolean;
}

const MOMENTS: Record<HookName, Moment[]> = {
  report: ["prompt", "stop", "end"],
  context: ["start"],
  secrets: ["command"],
  format: ["edit"],
  checks: ["prompt", "stop", "end"],
  judge: [],
  audit: ["instructions"],
};

interface Dialect {
  hooks: readonly HookName[];
  events: Partial<Record<Moment, { event: string; matcher?: string }>>;
  handler(command: string, seconds: number): HookEntry["handler"];
}

const inSeconds = (command: string, timeout: number) => ({ type: "command", command, timeout });

const DIALECTS: Record<Agent, Dialect> = {
  claude: {
    hooks: ["report", "context", "secrets", "format", "checks", "judge", "audit"],
    // No StopFailure: a version that does not know an event may skip the whole file, and the transcript tells as much.
    events: {
      start: { event: "SessionStart" },
      prompt: { event: "UserPromptSubmit" },
      stop: { event: "Stop" },
      "subagent-stop": { event: "SubagentStop" },
      end: { event: "SessionEnd" },
      command: { event: "PreToolUse", matcher: "Bash" },
      edit: { event: "PostToolUse", matcher: "Edit|MultiEdit|Write" },
      instructions: { event: "InstructionsLoaded" },
    },
    handler: inSeconds,
  },
  codex: {
    hooks: ["report", "context"],
    events: { start: { event: "SessionStart" }, prompt: { event: "UserPromptSubmit" }, stop: { event: "Stop" } },
    handler: inSeconds,
  },
  gemini: {
    hooks: ["report", "context"],
    events: { start: { event: "SessionStart" }, prompt: { event: "BeforeAgent" }, stop: { event: "AfterAgent" } },
    // Without a name, it shows the whole command while the hook runs.
    handler: (command, seconds) => ({ name: "Debrief", ...inSeconds(command, seconds * 1000) }),
  },
  cursor: {
    hooks: ["report", "context"],
    events: { start: { event: "sessionStart" }, prompt: { event: "beforeSubmitPrompt" }, stop: { event: "stop" } },
    handler: (command, timeout) => ({ command, timeout }),
  },
};

export const hooksOf = (agent: Agent) => DIALECTS[agent].hooks;

const HOOK_SECONDS = 20;

/** The shell command of an entry. It holds nothing that changes between versions, so Codex's trust in it lasts. */
export function entryCommand(place: Place, agent: Agent, moment: Moment): string {
  const words = `${HOOK_SCRIPT} ${agent} ${moment}`;
  const folder = fromUserHome(place);
  const fromHome = `${folder}/bin/${launcherName(place.platform)}`;
  if (place.platform === "win32") {
    // Git Bash and PowerShell both read the first form. Otherwise Claude Code gets the one, and the rest the other.
    const path = launcherPath(place).replaceAll("\\", "/");
    const quoted = agent === "claude" ? shellWord(path) : `& ${powerShellWord(path)}`;
    return `${folder ? `~/${fromHome}` : quoted} ${words}; exit 0`;
  }
  // Gemini would put the text of $HOME into the command, where the shell would read it a second time.
  const throughHome = agent === "gemini" ? `~/${fromHome}` : `"$HOME/${fromHome}"`;
  const launcher = folder ? throughHome : shellWord(launcherPath(place));
  // Claude Code runs entries in sh, which can read the launcher itself. Others may use any shell.
  if (agent === "claude") return `set -- ${launcher} ${words}; [ -r "$1" ] && . "$1"; exit 0`;
  return `[ -r ${launcher} ] && exec /bin/sh ${launcher} ${words}; exit 0`;
}

/** Claude Code deletes unknown keys when it rewrites its settings, so the judge's entry is known by its first words. */
export const JUDGE_OPENING = "You are Debrief's judge.";

const judgePrompt = (condition: string) =>
  `${JUDGE_OPENING} The agent is about to stop: $ARGUMENTS\n\n` +
  'If stop_hook_active is true, or the condition below is met or does not apply to this turn, answer {"ok": true}. ' +
  `Otherwise answer {"ok": false, "reason": "what is missing"}.\n\nThe condition: ${condition}`;

/** The condition in a judge's prompt. One that the user has reworded counts as a condition from start to end. */
export const conditionOf = (prompt: string) => prompt.replace(/^.*?\nThe condition: /s, "");

/** The entries that these hooks need: one command per event, however many hooks share it. */
export function hookEntries(place: Place, agent: Agent, choices: EntryChoices): HookEntry[] {
  const dialect = DIALECTS[agent];
  const hooks = dialect.hooks.filter((name) => choices.hooks.includes(name));
  const moments = new Set(hooks.flatMap((name) => MOMENTS[name]));
  const checks = hooks.includes("checks");
  if (checks && choices.checkSubagents) moments.add("subagent-stop");

  const entries = [...moments].flatMap((moment): HookEntry[] => {
    const event = dialect.events[moment];
    const work = moment === "edit" ? FORMAT_SECONDS : checks && moment.endsWith("stop") ? CHECKS_SECONDS : 0;
    const handler = dialect.handler(entryCommand(place, agent, moment), HOOK_SECONDS + work);
    return event ? [{ ...event, handler }] : [];
  });
  if (hooks.includes("judge") && choices.judge) {
    entries.push({ event: "Stop", handler: { type: "prompt", prompt: judgePrompt(choices.judge), timeout: 60 } });
  }
  return entries;
}
