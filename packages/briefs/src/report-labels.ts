// The many ways in which agents write a heading or a status.
import type { ReportStatus } from "./model.ts";

export type ListName = "did" | "decided" | "open" | "files" | "closes";

export interface Label {
  /** Undefined for a heading that is none of ours. */
  name: ListName | "status" | "summary" | undefined;
  /** The number of `#`; 0 for `**Did**` or `Did:`. */
  depth: number;
  /** What follows our heading on its line, or the words of another heading. */
  text: string;
}

const HEADINGS: [Label["name"], RegExp][] = [
  ["status", /^status$/],
  ["summary", /^(?:summary|report|outcome)$/],
  ["did", /^(?:did|what i did|what was done|what (?:i )?changed|work (?:done|completed)|changes made)$/],
  ["decided", /^(?:decided|(?:key |design )?decisions?(?: made)?|what i decided)$/],
  [
    "open",
    /^(?:open(?: items| questions| issues)?|still open|left open|remaining(?: work)?|next steps|follow[ -]?ups?|to[ -]?dos?)$/,
  ],
  ["files", /^(?:files(?: changed| touched| modified| created| added)?|(?:changed|modified) files)$/],
  ["closes", /^closes$/],
];

const STATUSES: [ReportStatus, RegExp][] = [
  ["not_worked", /^not[ _-]?worked(?: on)?/i],
  ["partial", /^(?:partial(?:ly (?:done|completed?))?|in[ _-]progress|incomplete)/i],
  ["done", /^(?:done|completed?|finished|success(?:ful)?)/i],
  ["blocked", /^blocked/i],
  ["question", /^question/i],
];

const MAX_HEADING = 120;
const DECORATION = /^[\s*_`\p{Extended_Pictographic}\p{Variation_Selector}]+/u;

function nameOf(words: string): Label["name"] {
  // Of "Open questions / Follow-ups (2)", the first name counts.
  const plain = words
    .replace(DECORATION, "")
    .replace(/[*_#:]| ?\(\d+\)| ?\/ ?(?:follow[ -]?ups?|next steps|modified|changed)/gi, "");
  return HEADINGS.find(([, pattern]) => pattern.test(plain.trim().toLowerCase()))?.[0];
}

/** Reads a line as a heading, if it is one. Under a heading that is no bullet, a bullet or an indented line never is. */
export function readLabel(line: string, next: string, inList: boolean): Label | undefined {
  const prefix = (inList ? /^ ?(?:(#{1,6})[ \t]*)?/ : /^ {0,3}(?:(#{1,6})[ \t]*|[-*] (?=\*\*|\w+:))?/).exec(line);
  const depth = prefix?.[1]?.length ?? 0;
  const written = line.slice(prefix?.[0].length).trimEnd();
  const unnumbered = written.replace(/^\d[.)] /, "");
  const words = depth > 0 && written.length <= MAX_HEADING && nameOf(unnumbered) ? unnumbered : written;
  if (/^(?:\s|[-*+•]\s|\d{1,3}[.)]\s)/.test(words)) return undefined;

  const colon = /^([^:：]{1,40})[:：](?:\*\*|__)?(?:\s+|$|(?<=status:))|^(status) [-–—=] /i.exec(words);
  const inline = colon && nameOf(colon[1] ?? colon[2] ?? "");
  if (inline) return { name: inline, depth, text: words.slice(colon[0].length) };
  if (words.length > MAX_HEADING) return undefined;

  const bold = /^(?:\*\*[^*]+\*\*|__[^_]+__):?$/.test(words);
  // Underlined, or a bare word above a list.
  const name = depth > 0 || bold || /^(?:-{3,}|={3,})\s*$|^ *(?:[-*•]|1\.) /.test(next) ? nameOf(words) : undefined;
  if (name) return { name, depth, text: "" };
  if (!/^ *#{1,6}\s/.test(line) && !bold && !words.endsWith(":")) return undefined;
  return { name: undefined, depth, text: words.replace(/^[*_]+|[*_:]+$/g, "") };
}

/** The status that a text starts with. If the text says more, all of it is the remark. */
export function readStatus(text: string): { status: ReportStatus; remark: string } | undefined {
  const plain = text.replace(/^\s*[-"']/, "").replace(DECORATION, "");
  for (const [status, pattern] of STATUSES) {
    const word = pattern.exec(plain)?.[0];
    const after = plain.slice(word?.length);
    // "done | partial | blocked" is a template that was not filled in.
    if (!word || /^(?:\p{L}|\s*[|/])/u.test(after)) continue;
    return { status, remark: /[\p{L}\p{N}]/u.test(after) ? text.trim() : "" };
  }
  return undefined;
}

/** Given each line in turn, says whether it belongs to a fenced block of code. */
export function fenceTracker(): (line: string) => boolean {
  let opening: string | undefined;
  return (line) => {
    const [, fence, info] = /^[ \t]*(`{3,}|~{3,})(.*)/s.exec(line) ?? [];
    if (opening === undefined) {
      if (!info?.includes("`")) opening = fence;
      return opening !== undefined;
    }
    if (fence?.startsWith(opening) && !info?.trim()) opening = undefined;
    return true;
  };
}
