// Whether two texts are about the same thing. Unlike relevance it goes both ways: a long text that merely mentions
// everything in a short one is not like it.
import type { Terms } from "./documents.ts";
import { STOP_TERMS } from "./terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

const HEAD_WEIGHT = 3;
const PASSAGE_TERMS = 120;

/** A TF-IDF vector of length 1. */
function vectorOf(vocabulary: Vocabulary, { head, body }: Terms): Map<string, number> {
  const vector = new Map<string, number>();
  for (const term of head) vector.set(term, (vector.get(term) ?? 0) + HEAD_WEIGHT);
  for (const term of body) vector.set(term, (vector.get(term) ?? 0) + 1);
  let squares = 0;
  for (const [term, count] of vector) {
    const weight = STOP_TERMS.has(term) ? 0 : (1 + Math.log(count)) * vocabulary.rarity(term);
    vector.set(term, weight);
    squares += weight ** 2;
  }
  for (const [term, weight] of vector) vector.set(term, weight / (Math.sqrt(squares) || 1));
  return vector;
}

/** The stretch of `size` terms that holds the most of a vector. */
function closestPassage(terms: string[], vector: Map<string, number>, size: number): string[] {
  let best = { passage: [] as string[], score: 0 };
  for (let start = 0; start < terms.length; start += Math.ceil(size / 2)) {
    const passage = terms.slice(start, start + size);
    const score = [...new Set(passage.filter((term) => vector.has(term)))].reduce(
      (sum, term) => sum + (vector.get(term) ?? 0),
      0,
    );
    if (score > best.score) best = { passage, score };
  }
  return best.passage;
}

/** The cosine between a text and others, from 0 to 1. Of a longer one, its opening or its closest passage counts. */
export function likenessTo(vocabulary: Vocabulary, text: Terms): (other: Terms) => number {
  const own = vectorOf(vocabulary, text);
  const size = Math.max(PASSAGE_TERMS, text.body.length * 2);
  function cosine(other: Terms): number {
    let sum = 0;
    for (const [term, weight] of vectorOf(vocabulary, other)) sum += weight * (own.get(term) ?? 0);
    return sum;
  }
  return ({ head, body }) =>
    Math.max(
      cosine({ head, body: body.slice(0, size) }),
      body.length > size ? cosine({ head: [], body: closestPassage(body, own, size) }) : 0,
    );
}
