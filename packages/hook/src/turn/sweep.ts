import { statePath, statOf, writeAtomically } from "@debrief/briefs/lite";
import { attempt } from "../log.ts";
import { isAlive } from "../working.ts";
import { advance } from "./act.ts";
import { readSessionAt, removeOld, sessionPaths } from "./sessions.ts";
import { settleStops, withCurrentSession } from "./settle.ts";

const HOUR = 3_600_000;

/** Ends the turns of agents that died, which keeps what they said before an ask, and forgets old sessions. */
export function sweepSessions(home: string): void {
  settleStops(home);
  for (const path of sessionPaths(home)) {
    const found = readSessionAt(path);
    if (!found) continue;
    attempt(home, found, [], () => {
      // Only those that were asked: an agent in a container looks dead from here, and must still get its ask.
      const { asked, phase } = found.state.turn;
      if (!asked || phase === "over" || found.pid === undefined || isAlive(found)) return;
      withCurrentSession(
        home,
        found.id,
        (session) => session?.at === found.at && advance(home, session, { moment: "end" }),
      );
    });
  }
  for (const folder of ["turns", "locks"]) removeOld(statePath(home, folder));
}

export function sweepHourly(home: string): void {
  const stamp = statePath(home, "swept");
  if (Math.abs(Date.now() - (statOf(stamp)?.mtimeMs ?? 0)) < HOUR) return;
  writeAtomically(stamp, "");
  sweepSessions(home);
}
