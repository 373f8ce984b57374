import { createScanner } from "jsonc-parser";
import type { JsonPath } from "./parse.ts";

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

function closingQuote(text: string, open: number): number {
  for (let quote = text.indexOf('"', open + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return quote;
  }
  return text.length;
}

function lastOfComment(text: string, open: number): number {
  const end = text[open + 1] === "*" ? /(?<=\*)\//g : /[\r\n]/g;
  end.lastIndex = open + (text[open + 1] === "*" ? 3 : 2);
  return end.exec(text)?.index ?? text.length;
}

/** The end of the list or object at `open`. Many times faster than the scanner, which builds every token's value. */
function endOf(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at);
    else if (char === "/") at = lastOfComment(text, at);
    else if (char === "{" || char === "[") depth++;
    else if ((char === "}" || char === "]") && --depth === 0) return at + 1;
  }
  return text.length;
}

/** One level at a time, without a tree. */
export function outlineFrom(text: string, open: number): Outline {
  const scanner = createScanner(text);
  scanner.setPosition(open + 1);
  const children: Child[] = [];
  let child: Child | undefined;
  let tail = open + 1;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const first = text.charAt(start);
    if (first <= " ") continue;
    if (first === "}" || first === "]") return { children, tail, close: start };
    if (first === "{" || first === "[") scanner.setPosition(endOf(text, start));
    const end = scanner.getPosition();
    if (first === "," && child) {
      child.comma = start;
      child = undefined;
    } else if (first !== "/") {
      if (!child) {
        const key = text[open] === "{" ? scanner.getTokenValue() : children.length;
        child = { key, lead: tail, start, value: start, end };
        children.push(child);
      }
      child.value = start;
      child.end = end;
    }
    tail = end;
  }
  throw new Error("Only text that parses can be outlined.");
}

export function rootOf(text: string): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(text.startsWith("\uFEFF") ? 1 : 0);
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
