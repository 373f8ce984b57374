import type { Note, Report, Task, TaskState } from "../model.ts";
import { type Entry, inOrder, latest } from "../records/entries.ts";
import type { DerivedBrief } from "./brief.ts";
import { replayNote, type TracedLine } from "./note.ts";
import { clip, oneLine } from "./text.ts";

export interface TaskEntries {
  id: string;
  /** The entries of the task and of those merged into it, in order. */
  edits: Entry[];
  briefs: DerivedBrief[];
}

/** The first sentence of a brief. Derived and not stored, so that deleting the brief deletes it too. */
function titleFrom(text: string): string {
  const line = oneLine(/^.*[\p{L}\p{N}].*$/mu.exec(text.slice(0, 2000))?.[0] ?? text).replace(/^#+ /, "");
  const sentence = /^.{12,}?(?:[.?!](?= [^a-z]|$)|[。？！])/u.exec(line)?.[0] ?? line;
  return clip(sentence.replace(/[.。]$/, ""), 80) || "Untitled task";
}

function stateAfter(report: Report, note: Note, reopened: boolean): TaskState {
  const stillOpen = note.open.some(({ closed }) => !closed);
  // A question is answered once the user has ticked off all that was open.
  if (report.status === "question") return stillOpen || report.open.length === 0 ? "question" : "open";
  return report.status === "done" && !stillOpen && !reopened ? "done" : "open";
}

/** What the last thing that happened says. Whether an agent is working right now is known only on its machine. */
function stateOf(entries: Entry[], reports: Map<string, Report>, note: Note): TaskState {
  let reopened = false;
  for (const { id, record } of entries.toReversed()) {
    const report = reports.get(id);
    // Reopening gives back the state that finishing hid, such as a question that is still unanswered.
    if (record.kind === "finish" && record.done && !reopened) return "done";
    reopened ||= record.kind === "finish";
    if (record.kind === "brief") return "draft";
    if (record.kind === "delivery") return "no_report";
    if (report?.confirmed) return stateAfter(report, note, reopened);
    if (report && !report.followUp) return "no_report";
  }
  return "open";
}

/** A task from its entries, with the origins of its lines. Nothing if it has no brief and the user added nothing. */
export function traceTask({
  id,
  edits,
  briefs: unsorted,
}: TaskEntries): { task: Task; lines: Map<string, TracedLine> } | undefined {
  const derived = unsorted.toSorted((a, b) => a.order - b.order || (a.brief.id < b.brief.id ? -1 : 1));
  const first = (derived.find(({ brief }) => brief.task === id) ?? derived[0])?.brief;
  // An older brief that was moved in from a linked project does not take the task there.
  const founder = derived.find(({ entries }) => latest(entries, "brief")?.task === id)?.brief ?? first;
  const project = founder?.project ?? edits.find(({ record }) => record.kind === "line")?.project;
  if (!project) return undefined;

  const briefs = derived.map(({ brief }, place) => ({ ...brief, task: id, number: place + 1 }));
  const entries = inOrder([...edits, ...derived.flatMap((brief) => brief.entries)]);
  const reports = new Map(briefs.flatMap((brief) => brief.reports).map((report) => [report.id, report]));
  const { note, lines } = replayNote(entries, briefs);
  // Tidying the note is not activity: a row stays where it is while the user edits it.
  const activity = entries.filter(({ record }) => ["brief", "delivery", "report"].includes(record.kind));
  const times = (activity.length ? activity : entries).map(({ record }) => record.at);
  const task = {
    id,
    project,
    title:
      latest(
        edits.filter(({ owner }) => owner === id),
        "rename",
      )?.name ?? titleFrom(first?.text ?? ""),
    state: stateOf(entries, reports, note),
    gist: clip(oneLine(note.stands?.text ?? ""), 160),
    branch: briefs.findLast(({ branch }) => branch)?.branch ?? null,
    updated: times.sort().at(-1) ?? "",
    lastReport: entries.findLast((entry) => reports.get(entry.id)?.confirmed)?.id ?? null,
    note,
    briefs,
  };
  return { task, lines };
}

export const deriveTask = (entries: TaskEntries) => traceTask(entries)?.task;
