// Reads a report as agents really write it. The hook loads this file, so it uses no Markdown library.
import { REPORT_STATUSES, type ReportContent, type ReportStatus } from "./model.ts";
import { fenceTracker, type Label, type ListName, readLabel, readStatus } from "./report-labels.ts";
import { maskSecrets } from "./secrets.ts";

const BULLET = /^([ \t]*)(?:[-*+•]|\d{1,3}[.)])(?:[ \t]+|$)/;
const RULE = /^(?:-{3,}|={3,}|\*{3,}|_{3,})$/;
const FRONT_MATTER = /^---\n\w+:.*\n(?:.+\n){0,40}?---(?:\n|$)/;
const NOTHING =
  /^[\s*_`(.–—-]*(?:(?:none|nothing|n\/a|nil|no (?:open |new )?(?:items|questions|issues|decisions|files|changes))(?: (?:yet|so far|for now|open|left|remaining|outstanding|new|changed|made|needed|remains?|to report|at this time))?[\s*_`).!]*)?$/i;
const NAMED_FILE = /^(?:`([^`]+)`|\*\*([^*]+)\*\*|\[[^\]]+\]\(([^\s)]+)\)|(\S+?)(?=:\s|\s[-–—(]))/;

const CHANGE = /^(?:[MADR] +|(?:modified|created|added|updated|edited|changed|new):? +)(?=`|\S*[./]\w)/i;
const UNFINISHED =
  /\b(?:but|except|apart|other|besides|however|(?:al)?though|only|yet|change[ds]|decisions|files|needs?|waiting|still)\b|\?/i;
const WRAPPED = /^(`{3,})(?:markdown|md)\n(.*)\n\1$/s;

const isNothing = (item: string) => item.length <= 60 && NOTHING.test(item);

/** "None, all tests pass" is a remark and no item. "None, but CI is red" is an item. */
function isRemark(item: string): boolean {
  const [, start = "", more = ""] = /^(\w[^.,;:(—–]{2,40}?)(?:[.,;:]| ?[(—–]| -) ?(.{2,120})$/.exec(item) ?? [];
  return start !== "" && isNothing(start) && !UNFINISHED.test(`${start} ${more}`);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: text that was copied from a terminal has them
const withoutColours = (text: string) => text.replace(/\x1b\[[\d;]{0,20}m|\0/g, "");

function cleanItems(items: string[] = []): string[] {
  const plain = items.map((item) => withoutColours(item).trim());
  // A private key may have been given a line to an item, and no part of it is a secret on its own.
  const whole = plain.some((item) => item.includes("PRIVATE KEY")) ? maskSecrets(plain.join("\v")).split("\v") : plain;
  return [...new Set(whole.filter((item) => !isNothing(item)))];
}

/** The one form of a report, whichever route it came by. */
export function normalizeReport(given: Partial<ReportContent>): ReportContent {
  const did = cleanItems(given.did);
  const listed = cleanItems(given.open);
  const open = listed.filter((item) => !isRemark(item));
  const remarks = listed.filter(isRemark).map((remark) => `Open: ${remark}`);
  return {
    status: given.status ?? (did.length > 0 && open.length === 0 ? "done" : "partial"),
    summary: [withoutColours(given.summary ?? "").trim(), ...remarks].filter(Boolean).join("\n\n"),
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
  /** The heading is a bullet, so the next one will be too. */
  bulleted: boolean;
  /** The subheading that the next items stand under. */
  group?: string;
  /** How far the section's own bullets are indented. */
  indent?: number;
  items: { group?: string; lines: string[] }[];
}

/** Takes the path from a line of a code block or a table. Returns whether that was all it said. */
function takeListedFile(into: Section, line: string, code: boolean): boolean {
  const path = (code ? /^\s*([^\s`]{1,300})\s*$/ : /^\|\s*`?([^\s`|]{1,300})`?\s*\|/).exec(line)?.[1] ?? "";
  const isPath = /[./]\w/.test(path);
  if (isPath) into.items.push({ lines: [path] });
  return code && (isPath || /^\s*`{3,}(?:text)?$/.test(line));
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
      const bulleted = BULLET.test(lines[index] ?? "");
      section = { list: label.name, depth: label.depth, bulleted, items: label.text ? [{ lines: [label.text] }] : [] };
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
    if (into.list === "files" && (code || line.startsWith("|"))) return takeListedFile(into, line, code);
    if (code && (flat || !last)) return false;
    if (last && !flat && (code || nested || (!bullet && !afterBlank && /^\s*\p{Ll}/u.test(line)))) {
      last.lines.push(line);
    } else if (bullet) {
      into.indent ??= indent;
      into.items.push({ group: into.group, lines: [line.slice(bullet[0].length)] });
    } else if (
      afterBlank &&
      last &&
      (into.indent !== undefined || into.depth === 0 || isNothing(last.lines.join("")))
    ) {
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
    const inList = section !== undefined && !(section.bulleted && /^[-*] /.test(line));
    const found = code || blank ? undefined : readLabel(line, lines[index + 1] ?? "", inList);
    const label = section && !found?.name && BULLET.test(line) ? undefined : found;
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

/** Without the indentation of a here-document, or a fence around all of it. */
function unwrapped(text: string): string {
  const indent = /^\n*([ \t]*)/.exec(text)?.[1] ?? "";
  const lines = text.split("\n");
  const isIndented = lines.every((line) => line.startsWith(indent) || !line.trim());
  const plain = (isIndented ? lines.map((line) => line.slice(indent.length)).join("\n") : text).trim();
  return WRAPPED.exec(plain)?.[2] ?? plain;
}

export function parseReport(markdown: string): ReportContent {
  // Masked while it is whole, since a secret that is split between items is no longer recognised.
  const text = unwrapped(maskSecrets(withoutColours(markdown).replace(/\r\n?/g, "\n")));
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const { status, sections, rest } = outline(text.slice(frontMatter.length).split("\n"));
  const lists: Record<ListName, string[]> = { did: [], decided: [], open: [], files: [], closes: [] };
  for (const { list, items } of sections) {
    for (const { group, lines } of items) {
      const written = lines.join("\n").trim();
      const box = /^\[([ xX])\]\s/.exec(written)?.[1];
      const item = box ? written.slice(4).trim() : written;
      if (list === "files" || list === "closes") {
        const { names, remark } = namesIn(item.replace(CHANGE, ""));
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
