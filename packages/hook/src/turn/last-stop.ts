// The stop after an ask gets no answer, so it needs no runtime. The launcher notes its time and git's status, and
// whoever next uses the store takes it through the rule.
import { readFileSync } from "node:fs";
import {
  arrivalOf,
  checkoutOf,
  listFolder,
  outcomePath,
  parseStatus,
  receiptPath,
  removePath,
  statePath,
  statOf,
  syncsByItself,
  type TurnEnd,
  writeAtomically,
} from "@debrief/briefs/store";
import { ADAPTERS } from "../agents/index.ts";
import { type Session, sessionName, sessionsFolder } from "./sessions.ts";

/** The hook writes the first of these files, and the launcher the others. */
const MARKS = ["asked", "status", "stopped"] as const;
type Mark = (typeof MARKS)[number];

const markPath = (home: string, id: string, mark: Mark) => statePath(home, "turns", `${sessionName(id)}.${mark}`);

export const stoppedAt = (home: string, id: string) => statOf(markPath(home, id, "stopped"))?.mtimeMs;

export function notedStop(home: string, id: string, session: Session | undefined): TurnEnd | undefined {
  const [stopped, status] = [stoppedAt(home, id), markPath(home, id, "status")];
  if (stopped === undefined) return undefined;
  // A file's time may be in whole seconds, and after a power cut the file may be empty.
  const at = Math.max(stopped, session?.state.heardAt ?? 0);
  return { at, status: statOf(status)?.size ? parseStatus(readFileSync(status, "utf8")) : null };
}

/** The sessions whose stop is only noted, in the order in which they stopped. */
export const notedSessions = (home: string) =>
  listFolder(sessionsFolder(home))
    .flatMap(({ name }) => /^([\w-]+)\.stopped$/.exec(name)?.[1] ?? [])
    .sort((a, b) => (stoppedAt(home, a) ?? 0) - (stoppedAt(home, b) ?? 0));

function removeMarks(home: string, id: string, marks: readonly Mark[]): void {
  for (const path of marks.map((mark) => markPath(home, id, mark)).filter(statOf)) removePath(path);
}

export const forgetLastStop = (home: string, id: string) => removeMarks(home, id, MARKS);

/**
 * The launcher takes no lock. It notes a stop and then looks for the ask, while an event removes the ask and then looks
 * for a stop. So either the event finds the stop, or the launcher gives it to the hook.
 */
export const expectNoLastStop = (home: string, id: string) => removeMarks(home, id, ["asked"]);

/** After an ask: tells the launcher how to note the next stop, unless more is needed of it than a time and a status. */
export function expectLastStop(home: string, { id, agent, folder, transcript, state }: Session): void {
  const { turn, sent } = state;
  // Done checks run again, and a turn that begins from the queue starts from a full look at the project.
  if (turn.baseline || sent.length || turn.interjected) return;
  const { root, repository } = checkoutOf(folder);
  for (const { brief, answer } of turn.briefs) {
    const arrival = arrivalOf(home, brief);
    // With nothing said before the ask, the answer at the next stop is the one to keep.
    if (answer === "" || !arrival || checkoutOf(arrival.folder).root !== root || (repository && !arrival.look)) return;
  }
  const [owed, another] = turn.briefs;
  // With a first report that came through the server, and no outcome.md, nothing is left to store.
  const isPlain = owed?.had === null && !another;
  const lines = [
    repository ? root : "",
    isPlain ? receiptPath(home, owed.brief, "saved") : "",
    isPlain ? outcomePath(home, owed.brief) : "",
    syncsByItself(home) ? "sync" : "",
    (transcript && ADAPTERS[agent].subagentsFolder?.(transcript)) || "",
  ];
  if (!lines.join().includes("\n")) writeAtomically(markPath(home, id, "asked"), `${lines.join("\n")}\n`);
}
