import { closedMark } from "../notes/closed.ts";
import { clip, oneLine } from "../notes/text.ts";
import type { Sought } from "./query.ts";
import { termsOfWord, wordsIn } from "./terms.ts";

const SNIPPET_CHARS = 180;
const LEAD_CHARS = 40;

/** Where the stretch of text begins that holds the most of what was sought. */
function bestPlace(text: string, sought: Sought[]): number {
  const byTerm = new Map(sought.flatMap((each) => each.terms.map((term) => [term, each])));
  const inReach: { place: number; found: Sought }[] = [];
  const most = sought.reduce((sum, { weight }) => sum + weight, 0);
  let best = { place: 0, score: 0 };
  for (const { 0: word, index: place } of wordsIn(text)) {
    const before = inReach.length;
    for (const term of termsOfWord(word)) {
      const found = byTerm.get(term);
      if (found) inReach.push({ place, found });
    }
    if (inReach.length === before) continue;
    while ((inReach[0]?.place ?? place) < place - (SNIPPET_CHARS - 2 * LEAD_CHARS)) inReach.shift();
    const score = [...new Set(inReach.map(({ found }) => found))].reduce((sum, { weight }) => sum + weight, 0);
    if (score > best.score + 1e-9) best = { place: inReach[0]?.place ?? place, score };
    if (score > most - 1e-9) break;
  }
  return best.place;
}

/** One line of a document around its best match, from the start of a line or sentence where one is near. */
export function snippetOf(text: string, sought: Sought[]): string {
  const place = bestPlace(text, sought);
  const line = text.slice(text.lastIndexOf("\n", place) + 1, place);
  const mark = closedMark(line);
  const lead = text.slice(Math.max(0, place - LEAD_CHARS), place);
  const opening = /(?:\n|[.?!]\s|。)([^\n]*)$/.exec(lead)?.[1] ?? (place <= LEAD_CHARS ? lead : undefined);
  const near = opening ?? `…${lead.replace(/^\S*\s|^[\udc00-\udfff]/, "")}`;
  const start = mark && line.length <= mark.length + LEAD_CHARS ? line : mark + near;
  const lines = (start + text.slice(place, place + SNIPPET_CHARS * 4)).split("\n").map(oneLine);
  return clip(lines.filter(Boolean).join(" · "), SNIPPET_CHARS);
}
