import { existsSync } from "node:fs";
import type { ConfigFile, Finding } from "../model.ts";
import { isBlank, keepBlank } from "./blank.ts";
import { withoutParagraph, withParagraph } from "./paragraph.ts";

const BLOCK = /^# Debrief, for .+? in ("(?:[^"\\\n]|\\[\\"])*") \{\r?\n(?:\/.*\r?\n)*# \}/gm;

/** Nothing else leads back to the block of a checkout that was renamed or removed. */
const withoutAbandoned = (text: string) =>
  [...text.matchAll(BLOCK)]
    .filter(([, folder = ""]) => !existsSync(JSON.parse(folder)))
    .reduceRight((rest, { 0: block, index }) => withoutParagraph(rest, index, index + block.length), text);

/** Our lines in a repository's `info/exclude`. Worktrees share that file, so each connection has a titled block. */
export function excludeFile(path: string, agent: string, project: string, patterns: string[]): ConfigFile {
  const [opening, closing] = [`# Debrief, for ${agent} in ${JSON.stringify(project)} {`, "# }"];
  const lines = [opening, ...patterns, closing];
  return {
    path,
    edit(original, receipt, on) {
      const source = original ?? "";
      const start = source.indexOf(opening);
      const close = start === -1 ? -1 : source.indexOf(closing, start);
      const end = close + closing.length;
      const found = close === -1 ? "" : source.slice(start, end).replaceAll("\r", "");
      const wanted = on && patterns.length > 0 ? lines.join("\n") : "";
      if (found === wanted) return { text: original, receipt: receipt ?? {}, findings: [], hadOurs: false };
      const rest = withoutAbandoned(found ? withoutParagraph(source, start, end) : source);
      const text = wanted ? withParagraph(rest, lines) : rest;
      const finding: Finding = {
        kind: wanted ? "missing" : "unwanted",
        what: "the line that keeps our files out of git",
      };
      const edit = { text, receipt: receipt ?? {}, findings: [finding], hadOurs: false };
      return keepBlank(original, edit, { before: isBlank(source), after: isBlank(text) });
    },
  };
}
