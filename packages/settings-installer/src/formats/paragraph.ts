import { newlineOf, splice } from "../json/splice.ts";
import { isBlank } from "./blank.ts";

/** Appends lines after a blank one, ending as the file did, so that `withoutParagraph` is its exact inverse. */
export function withParagraph(text: string, lines: string[]): string {
  // In a file of mixed line ends, its last one must be the one that is left.
  const newline = newlineOf(text.endsWith("\n") ? text.slice(-2) : text);
  const paragraph = lines.join(newline);
  if (isBlank(text)) return text + paragraph + newline;
  return text.endsWith("\n") ? text + newline + paragraph + newline : text + newline + newline + paragraph;
}

export function withoutParagraph(text: string, start: number, end: number): string {
  const gap = /(\r?\n){0,2}$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? "";
  // A comment that the user put at the end of our last line must not join the line above.
  const endsItsLine = /^\r?\n|^$/.test(text.slice(end, end + 2));
  return splice(text, endsItsLine ? start - gap.length : start, end);
}
