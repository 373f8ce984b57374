// Text as the index sees it. Queries and documents go through the same steps, so no query has any syntax.
import { stemmer } from "stemmer";

/** Scripts that put no space between words, or join endings to them. They are indexed as pairs of characters. */
const UNSPACED = String.raw`[[\p{L}\p{M}]&&[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]]`;
const LETTERS = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]{1,64}`;
const WORD = new RegExp(
  String.raw`${UNSPACED}{1,64}|#\d{1,9}\b|\b[A-Za-z](?:\+\+|#\B)|${LETTERS}(?:(?:[.\-]|_{1,2})${LETTERS}){0,8}`,
  "gv",
);
const IS_UNSPACED = new RegExp(`^${UNSPACED}`, "v");
const HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu}\p{Ll})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const PLAIN_FORMS: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ" };

export const fold = (word: string) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßøłđıæœς]/g, (letter) => PLAIN_FORMS[letter] ?? letter)
    .normalize();

export const stem = (folded: string) => (/^[a-z]{3,}$/.test(folded) ? stemmer(folded) : folded);

function unspacedTerms(word: string): string[] {
  const characters = [...fold(word)];
  return characters.flatMap((character, place) => [
    ...(characters.length === 1 || /\p{sc=Han}/u.test(character) ? [character] : []),
    ...(place + 1 < characters.length ? [character + characters[place + 1]] : []),
  ]);
}

/** A name is found whole, however it is joined, and by each of its parts. */
function nameTerms(name: string): string[] {
  const pieces = name.split(/[_-]+/);
  const parts = pieces.flatMap((piece) => {
    const humps = piece.split(HUMP);
    return humps.length > 1 ? [piece, ...humps] : humps;
  });
  return (pieces.length > 1 ? [pieces.join(""), ...parts] : parts).map((part) => stem(fold(part)));
}

function split(word: string): string[] {
  if (IS_UNSPACED.test(word)) return unspacedTerms(word);
  if (word.startsWith("#")) return [word, word.slice(1)];
  if (/^v\d+\.\d/i.test(word)) return [...split(word.slice(1)), fold(word).replace(/\..*/, "")];
  const names = word.split(".");
  if (names.length === 1) return nameTerms(word);
  // The digits of a version say nothing on their own.
  const parts = word.replace(/\d+(?:\.\d+)+/g, (version) => version.replaceAll(".", "·")).split(".");
  const terms = parts.flatMap(nameTerms).map((term) => term.replaceAll("·", "."));
  return parts.length > 1 ? [fold(word), ...terms] : terms;
}

const known = new Map<string, string[]>();

export function termsOfWord(word: string): string[] {
  let terms = known.get(word);
  if (!terms) {
    if (known.size === 20_000) known.clear();
    // Folding can turn one odd character into several words, or into none.
    terms = split(word)
      .map((term) => term.replace(/[^\w.#+\x80-\uffff]/g, ""))
      .filter(Boolean);
    known.set(word, terms);
  }
  return terms;
}

export const wordsIn = (text: string) => text.matchAll(WORD);

export const termsOf = (text: string) => (text.match(WORD) ?? []).flatMap(termsOfWord);

/** A single character of an unspaced script is indexed for the query that is no more than that. */
export const isLoneCharacter = (term: string) => IS_UNSPACED.test(term) && [...term].length === 1;

export const STOP_TERMS = new Set(
  termsOf(`a about all also am an and any are as at be been but by can could did do does for from had has have how i if
  in into is it its just me my no not of on or our please s should so some t than that the their them then there these
  they this those to was we were what when where which while who why will with would you your`),
);
