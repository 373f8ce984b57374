import { cropTag, type Span, type Word } from "./model.ts";

/** How well each word points. "that" and "there" more often join clauses or open a sentence than point. */
const POINTING = new Map([
  ...["this", "these", "here", "those"].map((word) => [word, 1] as const),
  ...["that", "there"].map((word) => [word, 0.5] as const),
  ...["hier", "dies", "diese", "dieser", "dieses", "diesen", "ici", "ceci", "cette", "aquí", "esto", "aqui", "isto"]
    .concat(["qui", "questo", "questa", "deze", "здесь", "это", "这个", "这里", "これ", "この", "ここ", "여기"])
    .map((word) => [word, 1] as const),
]);

/** Past this, a word and a gesture have nothing to do with each other. */
export const REACH_MS = 2000;

interface Visit extends Span {
  crop: number;
}

export const pointing = (word: Word) => POINTING.get(/\p{L}+/u.exec(word.text.toLowerCase())?.[0] ?? "") ?? 0;

const gap = (word: Span, visit: Span) => Math.max(0, word.start - visit.end, visit.start - word.end);

function affinity(word: Word, visit: Visit) {
  const closeness = Math.max(0, 1 - gap(word, visit) / REACH_MS);
  // A pointer lingers long after its word, so of two words said during a visit the one nearer its start fits better.
  const promptness = 1 / (1 + Math.abs(word.start - visit.start) / REACH_MS);
  return pointing(word) * closeness * (1 + promptness / 2);
}

/** The pairing of words with visits that fits best overall and keeps both in order: for each visit, its word. */
function pair(words: Word[], visits: Visit[]): Map<Visit, Word> {
  interface Pairing {
    score: number;
    last?: { visit: Visit; word: Word; earlier: Pairing };
  }
  const none: Pairing = { score: 0 };
  let row: Pairing[] = [];
  for (const word of words) {
    const above = row;
    row = [];
    for (const [index, visit] of visits.entries()) {
      const earlier = above[index - 1] ?? none;
      const fit = affinity(word, visit);
      const options = [above[index] ?? none, row[index - 1] ?? none];
      if (fit > 0) options.push({ score: earlier.score + fit, last: { visit, word, earlier } });
      row.push(options.reduce((best, option) => (option.score > best.score ? option : best)));
    }
  }
  const pairs = new Map<Visit, Word>();
  for (let step = row.at(-1)?.last; step; step = step.earlier.last) pairs.set(step.visit, step.word);
  return pairs;
}

/**
 * Ties each crop to the word that points at it, whether the pointer came before, during or after the word.
 * A crop that no word points at goes with whatever was being said. Gives, for each word, the numbers of its crops.
 */
function align(words: Word[], crops: { number: number; visits: Span[] }[]): number[][] {
  const visits = crops
    .flatMap(({ number, visits }) => visits.map((visit) => ({ ...visit, crop: number })))
    .sort((a, b) => a.start - b.start);
  const pairs = pair(words.filter(pointing), visits);
  const tied = new Set([...pairs.keys()].map(({ crop }) => crop));
  const tags = new Map(words.map((word) => [word, new Set<number>()]));
  for (const visit of visits) {
    let word = pairs.get(visit);
    if (!word && !tied.has(visit.crop)) {
      const during = words.filter((spoken) => gap(spoken, visit) === 0);
      const clauseEnd = during.find(({ text }) => /\p{P}$/u.test(text)) ?? during.at(-1);
      word = clauseEnd ?? words.findLast(({ start }) => start < visit.start) ?? words[0];
      tied.add(visit.crop);
    }
    if (word) tags.get(word)?.add(visit.crop);
  }
  return [...tags.values()].map((numbers) => [...numbers]);
}

/** The words as text, with each crop's tag after the word that it is tied to. */
export function narrate(words: Word[], crops: { number: number; visits: Span[] }[]): string {
  if (words.length === 0) return crops.map(({ number }) => cropTag(number)).join(" ");
  const tied = align(words, crops);
  return words
    .map(({ text }, index) => {
      const tags = (tied[index] ?? []).map((number) => ` ${cropTag(number)}`).join("");
      return text.replace(/[.,;:!?。、，！？]*$/u, (punctuation) => tags + punctuation);
    })
    .join("")
    .trim();
}
