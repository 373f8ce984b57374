// The stop after an ask gets no answer, so it needs no runtime. The launcher notes its time and git's status, and
// whoever next uses the store takes it through the rule.
import { readFileSync, unlinkSync } from "node:fs";
import {
  arrivalOf,
  checkoutOf,
  listFolder,
  outcomePath,
  parseStatus,
  receiptPath,
  statePath,
  statOf,
  syncsByItself,
  type TurnEnd,
  writeAtomically,
} from "@debrief/briefs/store";
import { type Session, sessionName, sessionsFolder } from "./sessions.ts";

/** The hook writes the first of these files, and the launcher the others. */
const MARKS = ["asked", "status", "stopped"] as const;

const markPath = (home: string, id: string, mark: (typeof MARKS)[number]) =>
  statePath(home, "turns", `${sessionName(id)}.${mark}`);

export const stoppedAt = (home: string, id: string) => statOf(markPath(home, id, "stopped"))?.mtimeMs;

export function notedStop(home: string, id: string): TurnEnd | undefined {
  const [at, status] = [stoppedAt(home, id), markPath(home, id, "status")];
  if (at === undefined) return undefined;
  return { at, status: statOf(status) && parseStatus(readFileSync(status, "utf8")) };
}

/** The sessions whose stop is only noted, in the order in which they stopped. */
export const notedSessions = (home: string) =>
  listFolder(sessionsFolder(home))
    .flatMap(({ name }) => /^([\w-]+)\.stopped$/.exec(name)?.[1] ?? [])
    .sort((a, b) => (stoppedAt(home, a) ?? 0) - (stoppedAt(home, b) ?? 0));

export function forgetLastStop(home: string, id: string): void {
  for (const path of MARKS.map((mark) => markPath(home, id, mark)).filter(statOf)) unlinkSync(path);
}

/** After an ask: tells the launcher how to note the next stop, unless more is needed of it than a time and a status. */
export function expectLastStop(home: string, { id, folder, state: { turn, sent } }: Session): void {
  // Done checks run again, and a turn that begins from the queue starts from a full look at the project.
  if (turn.baseline || sent.length || turn.interjected) return;
  const { root, repository } = checkoutOf(folder);
  for (const { brief, answer } of turn.briefs) {
    const arrival = arrivalOf(home, brief);
    if (!answer || !arrival || checkoutOf(arrival.folder).root !== root || (repository && !arrival.look)) return;
  }
  const [owed, another] = turn.briefs;
  // With a first report that came through the server, and no outcome.md, nothing is left to store.
  const isPlain = owed?.had === null && !another;
  const lines = [
    repository ? root : "",
    isPlain ? receiptPath(home, owed.brief, "saved") : "",
    isPlain ? outcomePath(home, owed.brief) : "",
    syncsByItself(home) ? "sync" : "",
  ];
  if (!lines.join().includes("\n")) writeAtomically(markPath(home, id, "asked"), `${lines.join("\n")}\n`);
}
