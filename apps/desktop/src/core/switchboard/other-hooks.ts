import { basename } from "node:path";
import { Refusal } from "@debrief/briefs/model";
import { maskSecrets } from "@debrief/briefs/store";
import { claudeSettingsFiles, listOtherHooks, type OtherHook, setParked } from "@debrief/settings-installer";
import type { OtherHookRow } from "../../contract/hooks.ts";
import { isGone } from "../connection/everywhere.ts";
import { MARKS } from "../connection/kit.ts";
import { type Setup, stateFolder } from "../connection/setup.ts";
import { allTargets, placeOf, userTarget } from "../connection/target.ts";

const MOMENTS: Record<string, string> = {
  SessionStart: "when a session starts",
  SessionEnd: "when a session ends",
  UserPromptSubmit: "when you send a prompt",
  PreToolUse: "before a tool",
  "PreToolUse Bash": "before each command",
  PostToolUse: "after a tool",
  "PostToolUse Bash": "after each command",
  Notification: "when it notifies you",
  Stop: "when the agent stops",
  SubagentStop: "when a subagent stops",
  PreCompact: "before compaction",
};

/** Claude Code's settings for this user, and for these repositories. */
export function settingsFiles(setup: Setup, folders: string[]) {
  const inFolders = folders.map((project) => ({ ...userTarget(setup, "claude"), project }));
  const targets = [...allTargets(setup), ...inFolders].filter(({ agent }) => agent === "claude");
  const files = targets.flatMap((target) => claudeSettingsFiles(placeOf(setup, target)));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

export const otherHooks = (setup: Setup, folders: string[]) =>
  listOtherHooks(stateFolder(setup), settingsFiles(setup, folders), setup.userHome, MARKS);

export function findOtherHook(setup: Setup, folders: string[], id: string): OtherHook {
  const hook = otherHooks(setup, folders).find((candidate) => candidate.id === id);
  if (!hook) throw new Refusal(`There is no hook "${id}". \`debrief hooks list\` shows them all.`);
  return hook;
}

export function otherHookRow({ id, event, matcher, file, ...hook }: OtherHook): OtherHookRow {
  const limit = matcher && matcher !== "*" ? ` (${matcher})` : "";
  return {
    id,
    name: maskSecrets(hook.name),
    text: maskSecrets(hook.text),
    when: MOMENTS[`${event} ${matcher}`] ?? (MOMENTS[event] ?? `on ${event}`) + limit,
    file: file.path,
    repository: file.project && basename(file.project),
    on: !hook.parked,
    tracked: hook.tracked,
    testable: hook.handler.type === "command" && typeof hook.handler.command === "string",
    problems: [...(hook.scriptFault ? [`${hook.scriptFault}.`] : []), ...hook.faults],
  };
}

export async function switchOtherHook(setup: Setup, hook: OtherHook, on: boolean, confirmed: boolean): Promise<void> {
  if (hook.parked !== on) return;
  if (isGone(hook.file)) {
    throw new Refusal(`${hook.file.project} is gone, so its hook stays in parked-hooks.json in ${stateFolder(setup)}.`);
  }
  if (hook.tracked && !confirmed) {
    throw new Refusal(`Git tracks ${hook.file.path}, so this would show as a change there. Add --yes to go ahead.`);
  }
  await setParked(stateFolder(setup), hook.file, hook.id, !on);
}

const parked = (setup: Setup) => otherHooks(setup, []).filter((hook) => hook.parked);

export const parkedHooks = (setup: Setup) => parked(setup).map(otherHookRow);

export async function restoreParked(setup: Setup, confirmed: boolean): Promise<OtherHookRow[]> {
  // A refusal for a tracked file comes before any change, and one for a missing repository after the others are back.
  const turn = ({ tracked, file }: OtherHook) => Number(isGone(file)) - Number(tracked);
  const hooks = parked(setup).sort((a, b) => turn(a) - turn(b));
  for (const hook of hooks) await switchOtherHook(setup, hook, true, confirmed);
  return hooks.map((hook) => otherHookRow({ ...hook, parked: false }));
}
