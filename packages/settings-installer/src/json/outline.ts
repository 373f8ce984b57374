import { createScanner } from "jsonc-parser";
import { type JsonPath, withoutMark } from "./parse.ts";

export interface Child {
  key: string | number;
  /** The end of the token or comment before it. */
  lead: number;
  /** The start of its key in an object, and of its value in a list. */
  start: number;
  value: number;
  end: number;
  /** The comma after it. */
  comma?: number;
}

/** Where a list or an object and its direct children are in the text. */
export interface Outline {
  children: Child[];
  /** The end of the last token or comment before the closing bracket. */
  tail: number;
  close: number;
}

// One level at a time, without a tree: a config file can be 100 MB, nearly all of it of no concern to us.
function outlineFrom(text: string, open: number): Outline {
  const scanner = createScanner(text);
  scanner.setPosition(open + 1);
  const children: Child[] = [];
  let child: Child | undefined;
  let depth = 0;
  let tail = open + 1;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const end = scanner.getPosition();
    const first = text.charAt(start);
    if (first <= " ") continue;
    const closes = first === "}" || first === "]";
    if (depth === 0 && closes) return { children, tail, close: start };
    if (depth === 0 && first === "," && child) {
      child.comma = start;
      child = undefined;
    } else if (first !== "/") {
      if (!child) {
        const key = text[open] === "{" ? scanner.getTokenValue() : children.length;
        child = { key, lead: tail, start, value: start, end };
        children.push(child);
      }
      if (depth === 0) child.value = start;
      if (first === "{" || first === "[") depth++;
      if (closes) depth--;
      child.end = end;
    }
    tail = end;
  }
  throw new Error("Only text that parses can be outlined.");
}

function rootOf(text: string): number {
  const scanner = createScanner(withoutMark(text), true);
  scanner.scan();
  return scanner.getTokenOffset();
}

/** Of two equal keys the last one counts, as it does for the agents. */
export function childOf(outline: Outline, key: string | number | undefined): Child {
  const child = outline.children.findLast((candidate) => candidate.key === key);
  if (!child) throw new Error(`No ${key} in the outline.`);
  return child;
}

export const offsetOf = (text: string, path: JsonPath): number =>
  path.reduce<number>((open, key) => childOf(outlineFrom(text, open), key).value, rootOf(text));

export const outlineOf = (text: string, path: JsonPath) => outlineFrom(text, offsetOf(text, path));
