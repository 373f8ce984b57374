import { isLoneCharacter, STOP_TERMS, termsOfWord, wordsIn } from "./terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Only the start of a longer text is looked for. */
export const QUERY_CHARS = 8000;
const GUESSED_WORDS = 6;
const GUESS_WEIGHT = 0.6;

/** Something to look for, and the terms of the index that stand for it. */
export interface Sought {
  terms: string[];
  /** How much finding it says. */
  weight: number;
  /** About how many documents hold it. */
  documents: number;
}

function typedTerms(word: string): string[] {
  const terms = termsOfWord(word);
  return terms.length > 1 ? terms.filter((term) => !isLoneCharacter(term)) : terms;
}

/** What a query looks for, in its order. In a short one, a word that no document holds is taken as cut off or mistyped. */
export function parseQuery(vocabulary: Vocabulary, text: string, { typing = false } = {}): Sought[] {
  const words = Array.from(wordsIn(text.slice(0, QUERY_CHARS)), ([word]) => word);
  const onlyStopTerms = words.flatMap(typedTerms).every((term) => STOP_TERMS.has(term));
  const sought = new Map<string, Sought>();
  const repeats = new Map<string, number>();

  function seek(key: string, terms: string[], trust: number): void {
    const documents = terms.reduce((sum, term) => sum + vocabulary.count(term), 0);
    if (documents === 0) return;
    const times = (repeats.get(key) ?? 0) + 1;
    repeats.set(key, times);
    const rarity = Math.min(...terms.map((term) => vocabulary.rarity(term)));
    sought.set(key, { terms, documents, weight: trust * rarity * (1 + Math.log(times)) });
  }

  for (const [place, word] of words.entries()) {
    const terms = typedTerms(word);
    for (const term of terms) if (onlyStopTerms || !STOP_TERMS.has(term)) seek(term, [term], 1);
    const [whole = ""] = terms;
    const isLast = place === words.length - 1;
    const isKnown = STOP_TERMS.has(whole) || vocabulary.count(whole) > 0;
    const isUnfinished = typing && isLast && text.endsWith(word);
    if (!isUnfinished && (isKnown || words.length > GUESSED_WORDS)) continue;
    const completions = isLast || word.length >= 4 ? vocabulary.completions(word) : [];
    const guesses = completions.length || isKnown ? completions : vocabulary.corrections(word);
    // The word as it stands must outrank a rarer one that it might become.
    const doubt = isKnown ? Math.min(1, vocabulary.rarity(whole) / vocabulary.rarity(guesses[0] ?? whole)) : 1;
    seek(
      `${whole}…`,
      guesses.filter((term) => !sought.has(term)),
      GUESS_WEIGHT * doubt,
    );
  }
  return [...sought.values()];
}
