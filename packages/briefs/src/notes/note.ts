// Replays a task's entries, in order, into its note.
import type { Brief, Note, NoteLine } from "../model.ts";
import type { Entry } from "../records/entries.ts";
import type { RecordOf } from "../records/schema.ts";

type Section = "open" | "decided" | "stands";

/** A line of the note with every place where it was said: a repeated line appears once, and is forgotten in all. */
export interface TracedLine extends NoteLine {
  section: Section;
  sources: { project: string; owner: string; id: string }[];
}

const sameness = (section: Section, text: string) =>
  `${section} ${text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.;。]$/, "")}`;

export function replayNote(entries: Entry[], briefs: Brief[]): { note: Note; lines: Map<string, TracedLine> } {
  const numbers = new Map(briefs.map(({ id, number }) => [id, number]));
  const confirmed = new Set(
    briefs.flatMap(({ reports }) => reports.filter((report) => report.confirmed).map(({ id }) => id)),
  );
  const byId = new Map<string, TracedLine>();
  const byText = new Map<string, TracedLine>();
  // Oldest first. A line that is said again moves to the end.
  const lines = new Set<TracedLine>();
  let wentOn = false;

  function say({ project, owner, record: { at } }: Entry, section: Section, id: string, text: string): void {
    if (!text) return;
    const number = numbers.get(owner);
    const brief = number ? { id: owner, number } : null;
    const key = sameness(section, text);
    const earlier = section === "stands" ? undefined : byText.get(key);
    const line = earlier ?? { id, text, at, brief, closed: false, edited: false, section, sources: [] };
    line.closed = false;
    line.sources.push({ project, owner, id });
    byId.set(id, line);
    byText.set(key, line);
    lines.delete(line);
    lines.add(line);
  }

  function takeReport(entry: Entry, report: RecordOf<"report">): void {
    if (!confirmed.has(entry.id)) {
      wentOn ||= report.followUp;
      return;
    }
    if (report.status === "not_worked") return;
    wentOn = false;
    for (const line of report.closes.flatMap((id) => byId.get(id) ?? [])) line.closed = line.section !== "stands";
    if (report.summary) say(entry, "stands", `${entry.id}-s`, report.summary);
    else say(entry, "stands", `${entry.id}-w`, report.did.join(" "));
    // Backwards, so that with the newest first a report's own lines keep their order.
    for (const section of ["open", "decided"] as const) {
      for (const { id, text } of report[section].toReversed()) say(entry, section, `${entry.id}-${id}`, text);
    }
  }

  for (const entry of entries) {
    const { record } = entry;
    const line = "line" in record ? byId.get(record.line) : undefined;
    if (record.kind === "report") takeReport(entry, record);
    else if (record.kind === "line") say(entry, record.section, entry.id, record.text);
    else if (record.kind === "tick" && line) line.closed = record.closed;
    else if (record.kind === "reword" && line) {
      Object.assign(line, { text: record.text, edited: true });
      const key = sameness(line.section, record.text);
      const twin = byText.get(key);
      byText.set(key, line);
      if (!twin || twin === line || twin.section === "stands" || sameness(twin.section, twin.text) !== key) continue;
      lines.delete(twin);
      line.sources.push(...twin.sources);
      for (const { id } of twin.sources) byId.set(id, line);
      for (const [text, known] of byText) if (known === twin) byText.set(text, line);
    }
  }

  const newestFirst = (wanted: Section): NoteLine[] =>
    [...lines]
      .filter(({ section }) => section === wanted)
      .reverse()
      .map(({ section: _, sources: __, ...line }) => line);
  const note = {
    stands: newestFirst("stands")[0] ?? null,
    open: newestFirst("open"),
    decided: newestFirst("decided"),
    wentOn,
  };
  return { note, lines: byId };
}
