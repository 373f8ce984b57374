// Takes the stops that the launcher only noted through the rule, before anything that came after them.
import { readHookLog } from "../log.ts";
import { advance } from "./act.ts";
import { expectNoLastStop, forgetLastStop, notedSessions, notedStop } from "./last-stop.ts";
import { readSession, type Session, withSession } from "./sessions.ts";
import { openBriefs } from "./state.ts";

/** Under the session's lock. Says whether there was a stop. */
function replayStop(home: string, id: string, session: Session | undefined, canWait: boolean): boolean {
  const end = notedStop(home, id, session);
  if (!end) return false;
  if (session) advance(home, session, { moment: "stop", answer: "", blocked: true, subagents: [] }, { end, canWait });
  else forgetLastStop(home, id);
  return true;
}

export function settleStops(home: string, ids = notedSessions(home)): void {
  for (const id of ids) {
    try {
      withSession(home, id, (session) => replayStop(home, id, session, true));
    } catch {
      // On a full or read-only disk it waits, and memory can still be read.
    }
  }
}

/** The hook's log, newest first, with the stops that were only noted. */
export function latestDecisions(home: string) {
  settleStops(home);
  return readHookLog(home);
}

/** The sessions that have one of these briefs share its `outcome.md` and its receipts. The rest can wait. */
export function settleBriefs(home: string, briefs: (string | undefined)[]): void {
  const isConcerned = (session?: Session) => session && openBriefs(session.state).some((open) => briefs.includes(open));
  settleStops(
    home,
    notedSessions(home).filter((id) => isConcerned(readSession(home, id))),
  );
}

/** Works on a session under its lock, after any noted stop that bears on it. */
export function withCurrentSession<T>(home: string, id: string, work: (session: Session | undefined) => T): T {
  const state = readSession(home, id)?.state;
  if (state) settleBriefs(home, [...openBriefs(state), ...state.waiting, state.last]);
  return withSession(home, id, (session) => {
    expectNoLastStop(home, id);
    return work(replayStop(home, id, session, false) ? readSession(home, id) : session);
  });
}
