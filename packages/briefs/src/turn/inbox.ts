// Reports that agents write by hand. Whoever next reads the store takes them in.
import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { listFolder, makeFolder, pathInside, readPlainText, removePath, statOf } from "../disk/files.ts";
import { pause, withLock } from "../disk/lock.ts";
import { outcomePath, statePath, supportPaths } from "../disk/paths.ts";
import type { TurnEnd } from "../git/status.ts";
import { derivedId, isId } from "../ids.ts";
import { LIMITS, type StoreProblem } from "../model.ts";
import { addTombstone, hasRecord, locateBrief } from "../records/write.ts";
import { isEmptyReport, parseReport } from "../report-markdown.ts";
import { hasOutcome, readReceipt, removeReceipt, writeReceipt } from "./receipts.ts";
import { requireBrief, storeReport } from "./reports.ts";

const EMPTY_FOLDERS_KEPT = 64;
const WRITER_PAUSE_MS = 40;

/** Makes the folder for a brief's `outcome.md`, so that a plain shell redirection can write it. */
export const openInbox = (home: string, brief: string) => makeFolder(pathInside(supportPaths(home).inbox, brief));

export const removeInbox = (home: string, brief: string) => removePath(join(supportPaths(home).inbox, brief));

interface Taking {
  clear: boolean;
  /** The turn is over, and the evidence is to be that of its end. */
  end?: TurnEnd;
}

function takeLocked(home: string, brief: string, { clear, end }: Taking): void {
  const path = pathInside(supportPaths(home).inbox, brief, "outcome.md");
  const stat = statOf(path);
  // What was written after the turn's end is no report of that turn, and no rewrite of one.
  const isLater = stat && end && stat.mtimeMs > end.at;
  if (stat && !isLater) {
    const owner = requireBrief(home, brief);
    const text = readPlainText(path, LIMITS.reportBytes);
    const content = parseReport(text);
    // The same file always gives the same id, so a crash before it is cleared cannot double the report.
    const id = derivedId("r", stat.mtimeMs, `${brief} ${stat.mtimeMs} ${text}`);
    if (!isEmptyReport(content)) {
      const at = new Date(Math.min(stat.mtimeMs, Date.now())).toISOString();
      const draft = readReceipt(home, brief, "draft")?.report;
      if (!hasRecord(home, owner, id)) storeReport(home, owner, content, { id, at, end });
      // The process that stored it was killed before it could say so.
      else if (draft !== id) writeReceipt(home, brief, "saved", { report: id, status: content.status });
      if (draft && draft !== id) addTombstone(home, owner, draft);
      if (draft !== id) writeReceipt(home, brief, "draft", { report: id });
    }
    const now = statOf(path);
    if (!clear || now?.mtimeMs !== stat.mtimeMs || now.size !== stat.size) return;
    // An empty file may belong to a writer that has opened it and not yet written.
    if (stat.size === 0 && Date.now() - stat.mtimeMs < 60_000) return;
  }
  if (!clear) return;
  removeReceipt(home, brief, "draft");
  if (!isLater) removePath(path);
}

/**
 * Takes a brief's `outcome.md` in as a report, exactly once. Until it is taken with `clear`, at the end of the turn,
 * a rewrite of the file replaces that report. Throws if the file cannot be a report, and then leaves it alone.
 */
export function takeOutcome(home: string, brief: string, taking: Taking): void {
  if (!isId("b", brief)) return;
  if (hasOutcome(home, brief) || (taking.clear && readReceipt(home, brief, "draft"))) {
    // Without the lock, a slow reader of an early draft could replace a later one.
    withLock(statePath(home, "briefs", brief, "lock"), () => takeLocked(home, brief, taking));
  }
}

function removeOldEmptyFolders(inbox: string, briefs: string[]): void {
  if (briefs.length <= EMPTY_FOLDERS_KEPT) return;
  const byAge = briefs
    .map((brief) => ({ path: join(inbox, brief), time: statOf(join(inbox, brief))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of byAge.slice(EMPTY_FOLDERS_KEPT)) {
    try {
      rmdirSync(path);
    } catch {
      // It is not empty, or another process was first.
    }
  }
}

/** Takes in every `outcome.md`, and returns those that cannot be. `working` is only called if there is one. */
export function takeInbox(home: string, working: () => Set<string>): StoreProblem[] {
  const { inbox } = supportPaths(home);
  const briefs = listFolder(inbox).flatMap(({ name }) => (isId("b", name) ? name : []));
  const problems: StoreProblem[] = [];
  for (const brief of briefs) {
    const path = outcomePath(home, brief);
    try {
      const stat = statOf(path);
      if (!stat) continue;
      if (Math.abs(Date.now() - stat.mtimeMs) < WRITER_PAUSE_MS) pause(WRITER_PAUSE_MS);
      if (locateBrief(home, brief) === "deleted") removeInbox(home, brief);
      else takeOutcome(home, brief, { clear: !working().has(brief) });
    } catch (error) {
      problems.push({ path, message: (error as Error).message });
    }
  }
  if (briefs.length > EMPTY_FOLDERS_KEPT) {
    const open = working();
    removeOldEmptyFolders(
      inbox,
      briefs.filter((brief) => !open.has(brief)),
    );
  }
  return problems;
}
