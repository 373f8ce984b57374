import { structuredPatch } from "diff";
import type { Change } from "./model.ts";
import { lineAt } from "./refusal.ts";

const CONTEXT = 2;
const LONG_LINE = 400;

/** How many characters two texts share at their start, and then at their end. */
function shared(a: string, b: string, from = 0) {
  const shortest = Math.min(a.length, b.length);
  let head = from;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}

/** Both texts without the lines that are far from any change, of which there can be millions. */
function middles(before: string, after: string) {
  const { head, tail } = shared(before, after);
  let [start, end] = [head, before.length - tail];
  for (let line = 0; line <= CONTEXT * 2; line++) {
    start = start < 2 ? 0 : before.lastIndexOf("\n", start - 2) + 1;
    end = before.indexOf("\n", end) + 1 || before.length;
  }
  const texts = [before.slice(start, end), after.slice(start, end + after.length - before.length)] as const;
  return { texts, linesAbove: lineAt(before, start) - 1 };
}

/** A string, a comment or a bare word, and the sign after it if it is a key. */
const TOKEN =
  /(".*?(?<!\\)(?:\\\\)*"|'[^']*'|\/\*.*?(?:\*\/|$)|(?:\/\/|#).*|[^\s"',:=[\]{}]+)(\s*(?::|=(?!=|\s*$)))?/gs;
const HARMLESS = /^(?:true|false|null|\d\d?|"command")$/;
const TABLE_HEADER = /^.\[[\w.-]+\]\s*$/;

/** Hides each value that the change keeps. The neighbour of our entry is another server's, and no pattern knows every key. */
function hidingKeptValues(all: string[]): (line: string) => string {
  const tokensOn = (sign: string) =>
    new Set(
      all.flatMap((line) => (line[0] === sign ? [...line.slice(1).matchAll(TOKEN)].map(([, token]) => token) : [])),
    );
  const opposite: Record<string, Set<string | undefined>> = { "-": tokensOn("+"), "+": tokensOn("-") };
  return (line) => {
    const sign = line.charAt(0);
    if (sign === "\\" || TABLE_HEADER.test(line)) return line;
    const hide = (whole: string, token: string, afterKey?: string) =>
      afterKey || HARMLESS.test(token) || opposite[sign]?.has(token) === false ? whole : "…";
    return sign + line.slice(1).replace(TOKEN, hide);
  };
}

/** A unified diff that is safe to paste into a bug report. */
export function diffOf({ path, before, after }: Change): string {
  const { texts, linesAbove } = middles(before ?? "", after ?? "");
  const { hunks } = structuredPatch("", "", ...texts, "", "", { context: CONTEXT });
  const hidden = /\.(json|toml)$/.test(path) ? hidingKeptValues(hunks.flatMap(({ lines }) => lines)) : String;
  const range = (start: number, lines: number) => `${linesAbove + (lines ? start : start - 1)},${lines}`;
  return [
    `--- ${before === null ? "/dev/null" : path}`,
    `+++ ${after === null ? "/dev/null" : path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...shortened(lines.map((line) => hidden(line.replace(/\r$/, "")))),
    ]),
  ].join("\n");
}

/** A file that is one long line would otherwise be printed twice in full. */
function shortened(lines: string[]): string[] {
  const [removed = "", added = ""] = ["-", "+"].map((sign) => lines.find((line) => line.startsWith(sign)));
  if (Math.min(removed.length, added.length) <= LONG_LINE) {
    return lines.map((line) =>
      line.startsWith(" ") && line.length > LONG_LINE ? `${line.slice(0, LONG_LINE)}…` : line,
    );
  }
  const { head, tail } = shared(removed, added, 1);
  const cut = (line: string) => {
    const [from, to] = [Math.max(1, head - 40), line.length - Math.max(0, tail - 40)];
    return `${line[0]}${from > 1 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`;
  };
  return lines.map((line) => (line === removed || line === added ? cut(line) : line));
}
