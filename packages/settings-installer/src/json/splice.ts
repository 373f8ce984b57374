// Text edits in the file's own style. Removing a child is the exact inverse of inserting it.
import type { Child, Outline } from "./outline.ts";

export interface Style {
  newline: string;
  /** Undefined when the whole file is one line. */
  indent: string | undefined;
  /** What follows a colon or a comma within a line. */
  space: string;
}

export const newlineOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

export function styleOf(text: string): Style {
  const firstKey = /"\s*:( ?)/.exec(text);
  const indent = firstKey ? /\n([ \t]*)"/.exec(text)?.[1] : "  ";
  return { newline: newlineOf(text), indent, space: firstKey?.[1] ?? " " };
}

export const splice = (text: string, from: number, to: number, inserted = "") =>
  text.slice(0, from) + inserted + text.slice(to);

function marginAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/** A value as text that can follow the whitespace `gap`. */
export function render(value: unknown, gap: string, style: Style): string {
  if (gap.includes("\n") && style.indent) {
    const margin = gap.slice(gap.lastIndexOf("\n") + 1);
    return JSON.stringify(value, null, style.indent).replaceAll("\n", style.newline + margin);
  }
  if (!style.space) return JSON.stringify(value);
  return JSON.stringify(value, null, 1)
    .replace(/(?<=[[{])\n *|\n *(?=[\]}])/g, "")
    .replace(/\n */g, " ");
}

export const gapBefore = (text: string, child: Child) => text.slice(child.lead, child.start);

/** Inserts before the child at `index`, or at the end. `write` is given the whitespace that will precede its text. */
export function insertChild(
  text: string,
  outline: Outline,
  index: number,
  style: Style,
  write: (gap: string) => string,
) {
  const { children, tail, close } = outline;
  const last = children.at(-1);
  if (!last) {
    if (style.indent === undefined && !text.slice(tail, close).includes("\n"))
      return splice(text, tail, close, write(""));
    const margin = style.newline + marginAt(text, close);
    const gap = margin + (style.indent ?? "");
    return splice(text, tail, close, gap + write(gap) + margin);
  }
  const usual = gapBefore(text, last).replace(/^[\s\S]*?(?=\r?\n[ \t]*$)/, "");
  const gap = usual.includes("\n") || children.length > 1 ? usual : style.space;
  const next = children[index];
  if (next) return splice(text, next.start, next.start, `${write(gap)},${gap}`);
  // A comment after the last child may run to the end of its line.
  const safeGap =
    tail > (last.comma === undefined ? last.end : last.comma + 1) && !gap.includes("\n")
      ? style.newline + marginAt(text, last.start)
      : gap;
  if (last.comma !== undefined) return splice(text, tail, tail, `${safeGap}${write(safeGap)},`);
  return splice(splice(text, tail, tail, safeGap + write(safeGap)), last.end, last.end, ",");
}

export function removeChild(text: string, { children }: Outline, child: Child): string {
  if (child.comma !== undefined) {
    if (child === children.at(-1)) return splice(splice(text, child.comma, child.comma + 1), child.lead, child.end);
    const space = /\s*/y;
    space.lastIndex = child.comma + 1;
    space.test(text);
    return splice(splice(text, child.comma, space.lastIndex), child.start, child.end);
  }
  const comma = children.at(-2)?.comma;
  const rest = splice(text, child.lead, child.end);
  return comma === undefined ? rest : splice(rest, comma, comma + 1);
}
