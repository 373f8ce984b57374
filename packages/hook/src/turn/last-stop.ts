// Once an agent that was asked has saved its report, its next stop can get no answer and leaves nothing to store. Two
// links let the launcher see that. It then only notes the stop, which the session's next event takes through the rule.
import { symlinkSync, unlinkSync } from "node:fs";
import { outcomePath, receiptPath, statePath, statOf } from "@debrief/briefs/lite";
import { type Session, sessionName } from "./sessions.ts";

const markPath = (home: string, id: string, mark: string) => statePath(home, "turns", `${sessionName(id)}.${mark}`);

export const hasNotedStop = (home: string, id: string) => statOf(markPath(home, id, "stopped")) !== undefined;

export function forgetLastStop(home: string, id: string): void {
  const marks = ["saved", "outcome", "stopped"].map((mark) => markPath(home, id, mark));
  for (const path of marks.filter(statOf)) unlinkSync(path);
}

/** After an ask. Only the plain case: one brief with no earlier report, and nothing else that a stop would act on. */
export function expectLastStop(home: string, { id, state: { turn, sent } }: Session): void {
  const [owed, another] = turn.briefs;
  if (owed?.had !== null || another || sent.length || turn.interjected || turn.baseline) return;
  if (process.platform === "win32") return;
  // An outcome.md still needs its evidence gathered at the stop.
  symlinkSync(outcomePath(home, owed.brief), markPath(home, id, "outcome"));
  symlinkSync(receiptPath(home, owed.brief, "saved"), markPath(home, id, "saved"));
}
