// What this machine knows about a brief beyond the shared records. Never synced, so nothing from elsewhere can pass
// for this turn's report.
import { readJson, removePath, statOf, writeJson } from "../disk/files.ts";
import { outcomePath, statePath } from "../disk/paths.ts";
import type { Look } from "../git/look.ts";
import type { ReportStatus } from "../model.ts";

interface Receipts {
  /** The user wrote the brief here, so an `@path` in it is their own wish. */
  own: true;
  /** The last confirmed report that was saved here. */
  saved: { report: string; status: ReportStatus };
  /** Where the brief last reached an agent, and how the repository looked then. */
  arrival: { agent: string; session: string; folder: string; look: Look | null };
  /** The report made from `outcome.md` in a turn that is still open. A rewrite of the file replaces it. */
  draft: { report: string };
}

export const receiptPath = (home: string, brief: string, kind: keyof Receipts) =>
  statePath(home, "briefs", brief, `${kind}.json`);

export const readReceipt = <K extends keyof Receipts>(home: string, brief: string, kind: K) =>
  readJson<Receipts[K]>(receiptPath(home, brief, kind));

export const writeReceipt = <K extends keyof Receipts>(home: string, brief: string, kind: K, value: Receipts[K]) =>
  writeJson(receiptPath(home, brief, kind), value);

export const removeReceipt = (home: string, brief: string, kind: keyof Receipts) =>
  removePath(receiptPath(home, brief, kind));

export const removeReceipts = (home: string, brief: string) => removePath(statePath(home, "briefs", brief));

export const lastSaved = (home: string, brief: string) => readReceipt(home, brief, "saved");

export const arrivalOf = (home: string, brief: string) => readReceipt(home, brief, "arrival");

export const hasOutcome = (home: string, brief: string) => statOf(outcomePath(home, brief)) !== undefined;

export const markOwnBrief = (home: string, brief: string) => writeReceipt(home, brief, "own", true);

export const isOwnBrief = (home: string, brief: string) => readReceipt(home, brief, "own") === true;
