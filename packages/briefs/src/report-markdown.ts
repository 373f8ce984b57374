// Reads a report as agents really write it. The hook loads this file, so it uses no Markdown library.
import { REPORT_STATUSES, type ReportContent, type ReportStatus } from "./model.ts";
import { fenceTracker, type Label, type ListName, readLabel, readStatus } from "./report-labels.ts";

const BULLET = /^([ \t]*)(?:[-*+•]|\d{1,3}[.)])(?:[ \t]+|$)/;
const RULE = /^(?:-{3,}|={3,}|\*{3,}|_{3,})$/;
const FRONT_MATTER = /^---\n\w+:.*\n(?:.+\n){0,40}?---(?:\n|$)/;
const NOTHING =
  /^[\s*_`(.–—-]*(?:(?:none|nothing|n\/a|nil|no (?:open |new )?(?:items|questions|issues|decisions|files|changes))(?: (?:yet|so far|for now|open|left|remaining|outstanding|new|changed|made|needed|to report|at this time))?[\s*_`).!]*)?$/i;
const NAMED_FILE = /^(?:`([^`]+)`|\*\*([^*]+)\*\*|\[[^\]]+\]\(([^\s)]+)\)|(\S+?)(?=:\s|\s[-–—(]))/;

const isNothing = (item: string) => item.length <= 60 && NOTHING.test(item);

// biome-ignore lint/suspicious/noControlCharactersInRegex: text that was copied from a terminal has them
const withoutColours = (text: string) => text.replace(/\x1b\[[\d;]{0,20}m|\0/g, "");

function cleanItems(items: string[] = []): string[] {
  return [...new Set(items.map((item) => withoutColours(item).trim()).filter((item) => !isNothing(item)))];
}

/** The one form of a report, whichever route it came by. */
export function normalizeReport(given: Partial<ReportContent>): ReportContent {
  const did = cleanItems(given.did);
  const open = cleanItems(given.open);
  return {
    status: given.status ?? (did.length > 0 && open.length === 0 ? "done" : "partial"),
    summary: withoutColours(given.summary ?? "").trim(),
    did,
    decided: cleanItems(given.decided),
    open,
    files: cleanItems(given.files),
    closes: cleanItems(given.closes),
  };
}

/** A status alone says nothing, unless it says that the brief was not worked on. */
export function isEmptyReport({ status, summary, did, decided, open, files, closes }: ReportContent): boolean {
  if (status === "not_worked" || [did, decided, open, files, closes].some((items) => items.length > 0)) return false;
  return summary.split("\n").every((line) => /^#{1,6}\s/.test(line) || !/[\p{L}\p{N}]/u.test(line));
}

interface Section {
  list: ListName;
  /** Of the heading; 0 for a label. */
  depth: number;
  /** The subheading that the next items stand under. */
  group?: string;
  /** How far the section's own bullets are indented. */
  indent?: number;
  items: { group?: string; lines: string[] }[];
}

/** Sorts the lines into sections and everything else. */
function outline(lines: string[]) {
  const sections: Section[] = [];
  const rest: string[] = [];
  const isCode = fenceTracker();
  let status: ReportStatus | undefined;
  let section: Section | undefined;
  let afterBlank = false;

  function takeLabel(label: Label, index: number): boolean {
    if (label.name === "status") {
      const below = label.text ? index : lines.slice(index + 1, index + 3).findIndex((line) => line.trim()) + index + 1;
      const read = status ? undefined : readStatus(label.text || (lines[below] ?? ""));
      section = undefined;
      if (!read) return false;
      status = read.status;
      lines[below] = "";
      if (read.remark) rest.push(read.remark);
    } else if (label.name === "summary") {
      section = undefined;
      rest.push(label.text);
    } else if (label.name) {
      section = { list: label.name, depth: label.depth, items: label.text ? [{ lines: [label.text] }] : [] };
      sections.push(section);
      rest.push("");
    } else if (section && (section.items.length === 0 || section.group) && (label.depth || 7) > section.depth) {
      const grouped = section.list !== "files" && section.list !== "closes";
      const next = lines[index + 1] || lines[index + 2] || "";
      if (!grouped || !BULLET.test(next) || isNothing(next.replace(BULLET, ""))) {
        if (label.depth > 0) section = undefined;
        return false;
      }
      section.group = label.text;
    } else {
      section = undefined;
      return false;
    }
    return true;
  }

  function takeItem(into: Section, line: string, code: boolean): boolean {
    const last = into.items.at(-1);
    const bullet = code ? null : BULLET.exec(line);
    const indent = line.length - line.trimStart().length;
    const nested = into.indent !== undefined && indent > into.indent + 1;
    const flat = into.list === "files" || into.list === "closes";
    if (code && (flat || !last)) return false;
    if (last && !flat && (code || nested || (!bullet && !afterBlank && /^\s*\p{Ll}/u.test(line)))) {
      last.lines.push(line);
    } else if (bullet) {
      into.indent ??= indent;
      into.items.push({ group: into.group, lines: [line.slice(bullet[0].length)] });
    } else if (afterBlank && last && (into.indent !== undefined || into.depth === 0)) {
      section = undefined;
      return false;
    } else {
      into.items.push({ group: into.group, lines: [line] });
    }
    return true;
  }

  for (const [index, line] of lines.entries()) {
    const code = isCode(line);
    const blank = !code && line.trim() === "";
    const label = code || blank ? undefined : readLabel(line, lines[index + 1] ?? "", section !== undefined);
    const taken = label
      ? takeLabel(label, index)
      : section && (blank || (!code && RULE.test(line.trim())) || takeItem(section, line, code));
    if (!taken && !(blank && rest.at(-1) === "")) rest.push(line);
    afterBlank = blank;
  }
  return { status, sections, rest };
}

/** Splits "`a.ts`, `b.ts`" into names. For "`a.ts`: why", the remark has no place in a list of names. */
function namesIn(item: string): { names: string[]; remark: boolean } {
  const parts = item.split(/,\s/).map((part) => part.trim().replace(/^[`[]([^`\]]+)[`\]]$/, "$1"));
  if (parts.every((part) => !/[\s`]|\*\*$|\]\(/.test(part))) return { names: parts, remark: false };
  const match = NAMED_FILE.exec(item);
  if (!match || isNothing(item)) return { names: [item], remark: false };
  return { names: [match.slice(1).join("")], remark: match[0] !== item || item.startsWith("[") };
}

export function parseReport(markdown: string): ReportContent {
  const text = withoutColours(markdown).replace(/\r\n?/g, "\n").trim();
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const { status, sections, rest } = outline(text.slice(frontMatter.length).split("\n"));
  const lists: Record<ListName, string[]> = { did: [], decided: [], open: [], files: [], closes: [] };
  for (const { list, items } of sections) {
    for (const { group, lines } of items) {
      const written = lines.join("\n").trim();
      const box = /^\[([ xX])\]\s/.exec(written)?.[1];
      const item = box ? written.slice(4).trim() : written;
      if (list === "files" || list === "closes") {
        const { names, remark } = namesIn(item);
        for (const name of names) lists[list].push(name);
        if (remark) rest.push(`- ${item}`);
      } else if (!isNothing(item)) {
        // A box says more than the heading above it: ticked is done, and unticked is not.
        const home = box && list !== "decided" ? (box === " " ? "open" : "did") : list;
        lists[home].push(group ? `${group}: ${item}` : item);
      }
    }
  }
  const declared = REPORT_STATUSES.find((name) => frontMatter.toLowerCase().includes(`\nstatus: ${name}\n`));
  return normalizeReport({ ...lists, status: status ?? declared, summary: frontMatter + rest.join("\n") });
}
