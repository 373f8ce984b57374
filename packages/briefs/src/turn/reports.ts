import { checkSize } from "../disk/files.ts";
import { gatherEvidence } from "../git/evidence.ts";
import type { TurnEnd } from "../git/status.ts";
import { newId } from "../ids.ts";
import { type CheckResult, type Evidence, LIMITS, Refusal, type ReportContent } from "../model.ts";
import { addRecord, hasRecord, locateBrief, type Owner } from "../records/write.ts";
import { isEmptyReport, normalizeReport } from "../report-markdown.ts";
import { maskSecrets } from "../secrets.ts";
import { arrivalOf, lastSaved, writeReceipt } from "./receipts.ts";

export function requireBrief(home: string, brief: string): Owner {
  const found = locateBrief(home, brief);
  if (found === "deleted") throw new Refusal(`Brief ${brief} was deleted.`);
  if (!found) throw new Refusal(`There is no brief ${JSON.stringify(brief.slice(0, 60))} on this machine.`);
  return found;
}

/** A report's fields as they are stored, with an id for each line that enters the note. */
export function reportFields(content: ReportContent, evidence: Evidence = gatherEvidence(content.files)) {
  const { status, summary, closes, did, files } = content;
  const lines = (letter: string, texts: string[]) =>
    texts.map((text, place) => ({ id: `${letter}${place + 1}`, text }));
  return {
    kind: "report" as const,
    status,
    confirmed: true,
    followUp: false,
    summary,
    closes,
    did,
    files,
    decided: lines("d", content.decided),
    open: lines("o", content.open),
    evidence,
  };
}

/** Cleans up what an agent gave as a report, and refuses one that is empty or too large. */
export function checkedReport(given: Partial<ReportContent>): ReportContent {
  const { status: _, ...texts } = given;
  checkSize("The report", Buffer.byteLength(Object.values(texts).flat().join("")), LIMITS.reportBytes);
  const content = normalizeReport(given);
  if (isEmptyReport(content)) throw new Refusal("The report is empty. Give a summary, or the status not_worked.");
  return content;
}

export function storeReport(
  home: string,
  owner: Owner,
  content: ReportContent,
  { id = newId("r"), at, end }: { id?: string; at?: string; end?: TurnEnd } = {},
): string {
  const evidence = gatherEvidence(content.files, arrivalOf(home, owner.owner), end);
  addRecord(home, owner, { ...reportFields(content, evidence), at }, id, end?.at);
  writeReceipt(home, owner.owner, "saved", { report: id, status: content.status });
  return id;
}

/** Saves a report with what git says of it, and returns its id. */
export const saveReport = (home: string, brief: string, given: Partial<ReportContent>) =>
  storeReport(home, requireBrief(home, brief), checkedReport(given));

/** Keeps an agent's last message as an unconfirmed report, and returns its id. An empty message leaves nothing. */
export function keepAnswer(
  home: string,
  brief: string,
  text: string,
  { id = newId("r"), followUp = false, end }: { id?: string; followUp?: boolean; end?: TurnEnd } = {},
): string | undefined {
  // Masked before it is cut, since half a key is no longer recognised.
  const summary = maskSecrets(text.trim()).slice(0, LIMITS.reportBytes);
  if (!summary) return undefined;
  const owner = requireBrief(home, brief);
  if (hasRecord(home, owner, id)) return id;
  const content: ReportContent = { status: "partial", summary, did: [], decided: [], open: [], files: [], closes: [] };
  const fields = reportFields(content, gatherEvidence([], arrivalOf(home, brief), end));
  return addRecord(home, owner, { ...fields, confirmed: false, followUp }, id, end?.at);
}

/** Adds the results of done checks to a report: by default the last one that was saved here for the brief. */
export function recordChecks(
  home: string,
  brief: string,
  results: CheckResult[],
  report = lastSaved(home, brief)?.report,
): void {
  if (report && results.length) addRecord(home, requireBrief(home, brief), { kind: "checks", report, results });
}
