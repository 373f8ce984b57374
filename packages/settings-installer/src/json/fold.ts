// Claude Code's state file can be 100 MB, nearly all of it of no concern to us. That part is set aside as text.
import { hash, randomUUID } from "node:crypto";
import { outlineFrom, rootOf } from "./outline.ts";
import { type JsonPath, parseJson } from "./parse.ts";
import { styleOf } from "./splice.ts";

export interface Folded {
  /** The same file, with one short member in place of each run of members that is off the path. */
  text: string;
  unfold(text: string): string;
}

const WORTH_FOLDING = 10_000;

let lastValid: string | undefined;

/** One connect reads the file several times, and parsing is most of the cost. */
function assertParses(file: string, text: string): void {
  const digest = hash("sha256", text);
  if (digest !== lastValid) parseJson(file, text);
  lastValid = digest;
}

/** The stretches of the object at `open` that hold nothing on the path, in order. */
function runsOffPath(text: string, open: number, [key, ...rest]: JsonPath): [number, number][] {
  if (key === undefined || text[open] !== "{") return [];
  const runs: [number, number][] = [];
  let run: [number, number] | undefined;
  for (const child of outlineFrom(text, open).children) {
    if (child.key === key) {
      run = undefined;
      runs.push(...runsOffPath(text, child.value, rest));
    } else if (run) run[1] = child.end;
    else {
      run = [child.start, child.end];
      runs.push(run);
    }
  }
  return runs;
}

export function fold(file: string, text: string, path: JsonPath | undefined): Folded {
  if (!path || text.length < WORTH_FOLDING) return { text, unfold: (edited) => edited };
  assertParses(file, text);
  const runs = runsOffPath(text, rootOf(text), path);
  const [mark, { space }] = [randomUUID(), styleOf(text)];
  const kept = runs.map(([start], index) => `${text.slice(runs[index - 1]?.[1], start)}"${mark} ${index}":${space}0`);
  const member = new RegExp(`"${mark} (\\d+)": ?0`);
  return {
    text: kept.join("") + text.slice(runs.at(-1)?.[1]),
    unfold: (edited) =>
      edited
        .split(member)
        .reduce((whole, piece, at) => whole + (at % 2 ? text.slice(...(runs[Number(piece)] ?? [])) : piece)),
  };
}
