import type { Catalog } from "../catalog/database.ts";
import { EVERY_DOCUMENT } from "./documents.ts";
import { fold, stem } from "./terms.ts";

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const ALTERNATIVES = 4;

/** How many documents hold each term. It remembers what it has looked up, so it serves one query. */
export class Vocabulary {
  readonly #catalog: Catalog;
  readonly #counts = new Map<string, number>();
  readonly documents: number;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    this.documents = this.count(EVERY_DOCUMENT);
  }

  count(term: string): number {
    let count = this.#counts.get(term);
    if (count === undefined) {
      count = this.#catalog.column<number>("SELECT documents FROM vocabulary WHERE term = ?", term)[0] ?? 0;
      this.#counts.set(term, count);
    }
    return count;
  }

  rarity(term: string): number {
    const count = this.count(term);
    return Math.log(1 + (this.documents - count + 0.5) / (count + 0.5));
  }

  /** The commonest terms that begin with a word that is still being typed. */
  completions(word: string): string[] {
    const start = fold(word);
    return this.#catalog.column(
      `SELECT term FROM (SELECT * FROM vocabulary WHERE term > ? AND term < ? LIMIT 2000) ORDER BY documents DESC LIMIT ?`,
      start,
      `${start}\u{10ffff}`,
      ALTERNATIVES,
    );
  }

  /** The commonest terms that are one slip of the finger away from a word. */
  corrections(word: string): string[] {
    const typed = fold(word);
    // Only English is stemmed, and in other alphabets it is mostly the ending that differs.
    if (/^[\p{sc=Cyrillic}\p{sc=Greek}]{5,}$/u.test(typed)) return this.completions(typed.slice(0, -1));
    if (!/^[a-z]{5,24}$/.test(typed)) return [];
    const slips = Array.from(typed, (letter, place) => {
      const [before, after] = [typed.slice(0, place), typed.slice(place + 1)];
      const middles = ["", ...ALPHABET, ...ALPHABET.map((other) => letter + other)];
      return [
        ...middles.map((middle) => before + middle + after),
        before + after.slice(0, 1) + letter + after.slice(1),
      ];
    });
    // People seldom get the first letter wrong, and a change there mostly gives another word.
    const terms = slips.flat().flatMap((slip) => (slip[0] === typed[0] ? stem(slip) : []));
    return this.#catalog.column(
      "SELECT term FROM vocabulary WHERE term IN (SELECT value FROM json_each(?)) ORDER BY documents DESC LIMIT ?",
      JSON.stringify(terms),
      ALTERNATIVES,
    );
  }
}
