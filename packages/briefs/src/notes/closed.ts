import type { Brief, Note, NoteLine } from "../model.ts";

function marker(lines: NoteLine[], mark: string): (text: string) => string {
  const closed = new Set(lines.flatMap((line) => (line.closed ? line.text : [])));
  return (text) => (closed.has(text) ? `(since ${mark}) ${text}` : text);
}

/** The mark that a line begins with, or nothing. */
export const closedMark = (line: string) => /^\(since (?:overturned|closed)\) /.exec(line)?.[0] ?? "";

/** For a reader who meets an old report apart from its note, and would take its lines to hold still. */
export function markingClosed(note: Note): (brief: Brief) => Brief {
  const [decided, open] = [marker(note.decided, "overturned"), marker(note.open, "closed")];
  return (brief) => ({
    ...brief,
    reports: brief.reports.map((report) => ({
      ...report,
      decided: report.decided.map(decided),
      open: report.open.map(open),
    })),
  });
}
