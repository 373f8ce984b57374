// The second pass: BM25 on the whole document, plus its best passage, plus the query's words standing side by side.
import type { Candidate } from "./candidates.ts";
import type { Sought } from "./query.ts";

const K1 = 1.2;
const B = 0.75;
const HEAD_WEIGHT = 3;
const PASSAGE_TERMS = 50;
/** Terms this close count as neighbours: a stop word or a name's whole form may lie between them. */
const NEAR = 3;
const PAIR_WEIGHT = 0.25;

interface Match {
  /** Which of the sought things it is. */
  which: number;
  place: number;
  strength: number;
}

const saturate = (count: number, relativeLength = 1) =>
  (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));

function bestPassage(matches: Match[], weights: number[]): number {
  const counts = weights.map(() => 0);
  let [score, best, first] = [0, 0, 0];
  const change = ({ which }: Match, by: number) => {
    const before = counts[which] ?? 0;
    counts[which] = before + by;
    score += (weights[which] ?? 0) * (saturate(before + by) - saturate(before));
  };
  for (const match of matches) {
    change(match, 1);
    for (let old = matches[first]; old && old.place <= match.place - PASSAGE_TERMS; old = matches[++first])
      change(old, -1);
    best = Math.max(best, score);
  }
  return best;
}

function neighbours(matches: Match[], weights: number[]): number {
  const lastPlace = weights.map(() => Number.NEGATIVE_INFINITY);
  const pairs = new Set<number>();
  for (const { which, place } of matches) {
    if (place - (lastPlace[which - 1] ?? Number.NEGATIVE_INFINITY) <= NEAR) pairs.add(which);
    lastPlace[which] = place;
  }
  return [...pairs].reduce((sum, which) => sum + (weights[which] ?? 0) + (weights[which - 1] ?? 0), 0);
}

/** Scores candidates against a query. Length counts relative to the others among them. */
export function relevanceTo(sought: Sought[], candidates: Candidate[]): (candidate: Candidate) => number {
  const weights = sought.map(({ weight }) => weight);
  const whichOf = new Map(sought.flatMap(({ terms }, which) => terms.map((term) => [term, which])));
  const usualLength = candidates.reduce((sum, each) => sum + each.size, 0) / candidates.length || 1;
  return (candidate) => {
    const { head, body, unread } = candidate.terms();
    const matches: Match[] = [];
    const counts = weights.map(() => 0);
    head.concat(body).forEach((term, place) => {
      const which = whichOf.get(term);
      if (which !== undefined) matches.push({ which, place, strength: place < head.length ? HEAD_WEIGHT : 1 });
    });
    for (const { which, strength } of matches) counts[which] = (counts[which] ?? 0) + strength;
    for (const [term, count] of unread) {
      const which = whichOf.get(term) ?? 0;
      counts[which] = (counts[which] ?? 0) + count;
    }
    const length = candidate.size / usualLength;
    const whole = counts.reduce((sum, count, which) => sum + (weights[which] ?? 0) * saturate(count, length), 0);
    return whole + bestPassage(matches, weights) + PAIR_WEIGHT * neighbours(matches, weights);
  };
}
