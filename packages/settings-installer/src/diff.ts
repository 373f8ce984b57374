import { structuredPatch } from "diff";
import type { Change } from "./model.ts";

const CONTEXT = 2;
const LONG_LINE = 400;

/** A unified diff. */
export function diffOf({ path, before, after }: Change): string {
  const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: CONTEXT });
  return [
    `--- ${before === null ? "/dev/null" : path}`,
    `+++ ${after === null ? "/dev/null" : path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
      ...shortened(lines.map((line) => line.replace(/\r$/, ""))),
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
  const shortest = Math.min(removed.length, added.length);
  let head = 1;
  while (head < shortest && removed[head] === added[head]) head++;
  let tail = 0;
  while (head + tail < shortest && removed.at(-1 - tail) === added.at(-1 - tail)) tail++;
  const cut = (line: string) => {
    const [from, to] = [Math.max(1, head - 40), line.length - Math.max(0, tail - 40)];
    return `${line[0]}${from > 1 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`;
  };
  return lines.map((line) => (line === removed || line === added ? cut(line) : line));
}
