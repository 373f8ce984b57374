// Whether two texts are about the same thing. Unlike relevance it goes both ways: a long text that merely mentions
// everything in a short one is not like it.
import type { Candidate } from "./candidates.ts";
import { STOP_TERMS } from "./terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

const HEAD_WEIGHT = 3;
const TERMS_COMPARED = 600;

type Text = Pick<Candidate, "head" | "body">;

/** A TF-IDF vector of length 1. */
function vectorOf(vocabulary: Vocabulary, { head, body }: Text): Map<string, number> {
  const vector = new Map<string, number>();
  for (const term of head.slice(0, TERMS_COMPARED)) vector.set(term, (vector.get(term) ?? 0) + HEAD_WEIGHT);
  for (const term of body.slice(0, TERMS_COMPARED)) vector.set(term, (vector.get(term) ?? 0) + 1);
  let squares = 0;
  for (const [term, count] of vector) {
    const weight = STOP_TERMS.has(term) ? 0 : (1 + Math.log(count)) * vocabulary.rarity(term);
    vector.set(term, weight);
    squares += weight ** 2;
  }
  for (const [term, weight] of vector) vector.set(term, weight / (Math.sqrt(squares) || 1));
  return vector;
}

/** The cosine between a text and others, from 0 to 1. */
export function likenessTo(vocabulary: Vocabulary, text: Text): (other: Text) => number {
  const own = vectorOf(vocabulary, text);
  return (other) => {
    let sum = 0;
    for (const [term, weight] of vectorOf(vocabulary, other)) sum += weight * (own.get(term) ?? 0);
    return sum;
  };
}
