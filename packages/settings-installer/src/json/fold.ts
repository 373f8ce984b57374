// Claude Code's state file can be 100 MB, nearly all of it of no concern to us. That part is set aside as text.

import { randomUUID } from "node:crypto";
import { recent } from "../files/recent.ts";
import { type Child, outlineFrom, rootOf } from "./outline.ts";
import { type JsonPath, parseJson } from "./parse.ts";
import { styleOf } from "./splice.ts";

export interface Folded {
  /** The same file, with one short member in place of each run of members that is off the path. */
  text: string;
  unfold(text: string): string;
}

const WORTH_FOLDING = 10_000;

const PARSED_AT_ONCE = 100_000;
const DEEPEST_SPLIT = 4;

type ChildrenAt = (open: number) => Child[];

/** Throws unless the text between two offsets is one JSON value. A tree of the whole would take many times its size. */
function parseInPieces(text: string, childrenAt: ChildrenAt, from: number, to: number, depth = 0): void {
  const splits = to - from > PARSED_AT_ONCE && depth < DEEPEST_SPLIT && "{[".includes(text.charAt(from));
  const children = splits ? childrenAt(from) : [];
  const [first] = children;
  if (!first) return void JSON.parse(text.slice(from, to));
  // A piece runs from one child's value to a later one's, with null in place of both, so nothing goes unparsed.
  const [opening, closing] = text[from] === "{" ? ['{"":null', "null}"] : ["[null", "null]"];
  let [piece, at] = ["", from];
  for (const { value, end } of children) {
    if (end - at < PARSED_AT_ONCE) continue;
    JSON.parse(piece + text.slice(at, value) + closing);
    parseInPieces(text, childrenAt, value, end, depth + 1);
    [piece, at] = [opening, end];
  }
  JSON.parse(piece + text.slice(at, to));
}

const surveys = recent<ChildrenAt>();

/** Refuses a text that is not a JSON object, and gives the outline of its objects, each of which is scanned once. */
function survey(file: string, text: string): ChildrenAt {
  const known = new Map<number, Child[]>();
  const childrenAt = (open: number) => {
    const children = known.get(open) ?? outlineFrom(text, open).children;
    known.set(open, children);
    return children;
  };
  try {
    const root = /^\uFEFF?[ \t\r\n]*(?=\{)/.exec(text)?.[0].length;
    if (root === undefined) parseJson(file, text);
    else parseInPieces(text, childrenAt, root, text.length);
  } catch {
    parseJson(file, text);
  }
  return childrenAt;
}

/** The stretches of the object at `open` that hold nothing on the path, in order. */
function runsOffPath(text: string, childrenAt: ChildrenAt, open: number, [key, ...rest]: JsonPath): [number, number][] {
  if (key === undefined || text[open] !== "{") return [];
  const runs: [number, number][] = [];
  let run: [number, number] | undefined;
  for (const child of childrenAt(open)) {
    if (child.key === key) {
      run = undefined;
      runs.push(...runsOffPath(text, childrenAt, child.value, rest));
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
  const childrenAt = surveys.get(text, () => survey(file, text));
  const runs = runsOffPath(text, childrenAt, rootOf(text), path);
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
