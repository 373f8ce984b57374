import { appendFileSync, readFileSync, renameSync } from "node:fs";
import { makeFolder, maskSecrets, statePath, statOf } from "@debrief/briefs/store";
import { jsonLines } from "./json.ts";
import type { HookDecision } from "./model.ts";

const LOG_BYTES = 128 * 1024;

const logPaths = (home: string) => ({ older: statePath(home, "hook.log.1"), newer: statePath(home, "hook.log") });

export function logDecision(home: string, decision: Omit<HookDecision, "at">, time = Date.now()): void {
  const { older, newer } = logPaths(home);
  const size = statOf(newer)?.size;
  if (size === undefined) makeFolder(statePath(home));
  else if (size > LOG_BYTES) renameSync(newer, older);
  appendFileSync(newer, `${JSON.stringify({ at: new Date(time).toISOString(), ...decision })}\n`, { mode: 0o600 });
}

/** The hook's latest decisions, newest first. */
export const readHookLog = (home: string): HookDecision[] =>
  Object.values(logPaths(home))
    .flatMap((path) => (statOf(path) ? jsonLines<HookDecision>(readFileSync(path, "utf8")) : []))
    .reverse()
    // A stop that the launcher only noted is logged late.
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));

interface Who {
  agent: string;
  id: string;
}

export function logFailure(home: string, { agent, id }: Who, briefs: string[], error: unknown): void {
  const decision = `Failed: ${maskSecrets(error instanceof Error ? error.message : String(error)).slice(0, 300)}`;
  logDecision(home, { agent, session: id, moment: "error", briefs, decision });
}

/** Runs one piece of a turn's work. If it fails, the log says so and the rest goes on. */
export function attempt<T>(home: string, session: Who, briefs: string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    logFailure(home, session, briefs, error);
    return undefined;
  }
}
