import type { Brief, Report } from "../model.ts";
import { type Entry, latest, ofKind } from "../records/entries.ts";
import type { RecordOf } from "../records/schema.ts";

export interface DerivedBrief {
  /** Its `task` is the one it is filed under, before merges, and it has no number yet. */
  brief: Brief;
  order: number;
  entries: Entry[];
}

function deriveReport({ id, record }: Entry<RecordOf<"report">>, entries: Entry[]): Report {
  const { at, status, summary, did, files, closes, followUp, evidence } = record;
  const reworded = new Map(ofKind(entries, "reword").map(({ record }) => [record.line, record.text]));
  const texts = (lines: typeof record.open) =>
    lines.filter(({ text }) => text).map((line) => reworded.get(`${id}-${line.id}`) ?? line.text);
  return {
    id,
    at,
    status,
    confirmed: record.confirmed || ofKind(entries, "accept").some((accept) => accept.record.report === id),
    followUp,
    summary: reworded.get(`${id}-s`) ?? summary,
    did,
    decided: texts(record.decided),
    open: texts(record.open),
    files,
    closes,
    evidence,
    checks: ofKind(entries, "checks").findLast((checks) => checks.record.report === id)?.record.results ?? [],
  };
}

/** A brief from its entries, in order. Nothing if its own record is missing. */
export function deriveBrief(entries: Entry[]): DerivedBrief | undefined {
  const versions = ofKind(entries, "brief");
  // The original replaces a copy that was adopted from a prompt.
  const own = versions.find(({ id, owner }) => id === owner) ?? versions[0];
  if (!own) return undefined;
  const { at, order, text, source, attachments } = own.record;
  const deliveries = ofKind(entries, "delivery").map(({ id, record: { at, agent, session, branch } }) => ({
    id,
    at,
    agent,
    session,
    branch,
  }));
  const reports = ofKind(entries, "report").map((report) => deriveReport(report, entries));
  const task = latest(entries, "move")?.task ?? own.record.task;
  const branch = reports.at(-1)?.evidence.branch ?? deliveries.at(-1)?.branch ?? own.record.branch;
  const brief = {
    id: own.owner,
    task,
    project: own.project,
    number: 0,
    at,
    text,
    source,
    branch,
    attachments,
    deliveries,
    reports,
  };
  return { brief, order, entries: entries.filter((entry) => entry.record.kind !== "brief" || entry === own) };
}
