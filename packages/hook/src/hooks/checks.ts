import type { CheckResult } from "@debrief/briefs/model";
import { maskSecrets } from "@debrief/briefs/store";
import type { AgentEvent, Call, Reply } from "../events.ts";
import { CHECK_SECONDS, CHECKS_SECONDS, checkName } from "../model.ts";
import { repositorySettings } from "../settings.ts";
import { askText } from "../turn/ask.ts";
import { changedAfterMove, changedFiles } from "../turn/changes.ts";
import { readSession } from "../turn/sessions.ts";
import type { Baseline } from "../turn/state.ts";
import { changedUnseen, matcher } from "./globs.ts";
import { runShell } from "./shell.ts";

/** Runs the done checks that apply to what changed since the baseline, one after another. The agent is now in `folder`. */
export async function runChecks(home: string, baseline: Baseline, folder: string): Promise<CheckResult[]> {
  const moved = changedAfterMove(baseline, folder);
  const { checks, root } = repositorySettings(home, moved.length ? folder : baseline.folder);
  const changed = moved.length ? moved : changedFiles(root, baseline);
  const hasChanged = (glob: string) => changed.some(matcher(glob)) || changedUnseen(root, glob, baseline);
  const deadline = Date.now() + CHECKS_SECONDS * 1000;
  const results: CheckResult[] = [];
  for (const check of checks) {
    if (check.when ? !changed.some(matcher(check.when)) : !check.everyTurn && !changed.length) continue;
    const name = maskSecrets(checkName(check));
    if ("run" in check) {
      const seconds = Math.max(0, Math.min(check.seconds ?? CHECK_SECONDS, (deadline - Date.now()) / 1000));
      results.push({ name, ...(await runShell(check.run, { cwd: root, seconds })) });
    } else {
      const passed = hasChanged(check.changed);
      results.push({
        name,
        passed,
        output: passed ? "" : `Nothing that matches ${check.changed} changed in this turn.`,
      });
    }
  }
  return results;
}

export async function checkSubagent(
  { home, settings }: Call,
  event: AgentEvent<"subagent-stop">,
): Promise<Reply | undefined> {
  const baseline = readSession(home, event.session)?.state.turn.baseline;
  if (!settings.checkSubagents || event.blocked || !baseline) return undefined;
  const failed = (await runChecks(home, baseline, event.folder)).filter(({ passed }) => !passed);
  // Only a subagent's last message reaches the agent that started it.
  return failed.length ? { ask: askText(home, { briefs: [], failed }, false) } : undefined;
}
