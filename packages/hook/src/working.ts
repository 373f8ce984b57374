// Which briefs an agent is at work on. No event follows Esc, an API error or a crash, so each is looked for here.
import { watch } from "node:fs";
import { uptime } from "node:os";
import { isRunning, makeFolder } from "@debrief/briefs/lite";
import { ADAPTERS } from "./agents/index.ts";
import { transcriptStat } from "./agents/transcript.ts";
import { stoppedAt } from "./turn/last-stop.ts";
import { readSessionAt, type Session, sessionPaths, sessionsFolder } from "./turn/sessions.ts";
import { settleStops } from "./turn/settle.ts";
import { openBriefs } from "./turn/state.ts";

const HOUR = 3_600_000;
/** How long a session may be silent and still count. A live process may be waiting all night for a permission. */
const PATIENCE = { withProcess: 24 * HOUR, without: HOUR };
const POLL_MS = 1500;

/** False once the agent's process has ended, or its id may have passed to another. */
export function isAlive({ pid, transcript, at }: Session, now = Date.now()): boolean {
  const heard = Math.max(at, transcriptStat(transcript)?.mtimeMs ?? 0);
  if (pid === undefined) return now - heard < PATIENCE.without;
  return isRunning(pid) && now - heard < PATIENCE.withProcess && at > now - (uptime() + 60) * 1000;
}

function briefsAtWork(home: string, session: Session | undefined): string[] {
  if (!session || !openBriefs(session.state).length || stoppedAt(home, session.id) || !isAlive(session)) return [];
  const { state, transcript } = session;
  const { wasCutOff, fateOf } = ADAPTERS[session.agent];
  if (state.turn.phase !== "delegated" && wasCutOff?.(session)) return [];
  // Until a new prompt's rows are on disk, the transcript may still tell of an earlier try that was taken back.
  const isWritten = transcript && Date.now() - session.at > POLL_MS;
  const sent = state.sent.filter((each) => !isWritten || fateOf?.(transcript, each) !== "withdrawn");
  return openBriefs({ ...state, sent });
}

export function workingBriefs(home: string): string[] {
  const briefs = sessionPaths(home).flatMap((path) => {
    try {
      return briefsAtWork(home, readSessionAt(path));
    } catch {
      // A damaged session, or a transcript that cannot be read, must not hide the others.
      return [];
    }
  });
  return [...new Set(briefs)].sort();
}

/** What an open store needs to know of this machine's turns. */
export const turnsIn = (home: string) => ({ working: () => workingBriefs(home), settle: () => settleStops(home) });

/**
 * Calls back whenever `workingBriefs` changes, and returns a function that stops it. A process that dies touches no
 * file, so it polls while an agent is at work, and only then.
 */
export function watchWorking(home: string, onChange: (briefs: string[]) => void): () => void {
  let known = workingBriefs(home);
  let timer: NodeJS.Timeout | undefined;
  const lookIn = (ms: number | undefined) => {
    clearTimeout(timer);
    timer = ms === undefined ? undefined : setTimeout(look, ms).unref();
  };
  function look() {
    const [before, now] = [known, workingBriefs(home)];
    known = now;
    lookIn(now.length ? POLL_MS : undefined);
    if (String(before) !== String(now)) onChange(now);
  }
  makeFolder(sessionsFolder(home));
  const watcher = watch(sessionsFolder(home), { persistent: false }, (_, name) => {
    // It need not change who is at work: another session may have the same brief.
    if (name?.endsWith(".stopped")) settleStops(home);
    lookIn(20);
  }).on("error", () => lookIn(20));
  lookIn(known.length ? POLL_MS : undefined);
  return () => {
    watcher.close();
    lookIn(undefined);
  };
}
