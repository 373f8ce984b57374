import type { Word } from "./model.ts";

const MOST_WORDS = 8;
/** Words that sound alike, or nearly, share this. A `d` or `t` between consonants is hardly spoken. */
const sound = (words: string[]) =>
  words
    .map((word) => lettersOf(word).replace(/(?<=..)e$/, ""))
    .join("")
    .replace(/ph/g, "f")
    .replace(/ck|c(?![eiy])|q/g, "k")
    .replace(/c|z/g, "s")
    .replace(/d/g, "t")
    .replace(/[aeiouy]+/g, "a")
    .replace(/(?<=[^a])t(?=[^a])/g, "")
    .replace(/(.)\1+/g, "$1");

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Names that no one would write as prose: camelCase, PascalCase, snake_case, and file names. */
function identifiersIn(text: string): Set<string> {
  const names = text.match(/[A-Za-z_]\w*/g)?.filter((name) => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^_]_+[^_]/.test(name));
  const files = text.match(/[A-Za-z][\w-]*(?:\.[a-z]{1,4})+\b/g);
  return new Set([...(names ?? []), ...(files ?? [])]);
}

const partsOf = (identifier: string) => identifier.replaceAll(".", "_dot_").split(/_+|(?<=[a-z\d])(?=[A-Z])/);

/** Pairs such as "is open" and "to do" are ordinary speech even while `isOpen` is on the screen. */
const GRAMMAR = new Set(
  "a an and are as at be by can do for has if in is it no not of on or should the this to was with".split(" "),
);

function namesIn(screenText: string) {
  const names = [...identifiersIn(screenText)];
  const long = names.filter((name) => partsOf(name).length >= 3);
  return {
    byLetters: Map.groupBy(names, (name) => lettersOf(partsOf(name).join(""))),
    bySound: Map.groupBy(long, (name) => sound(partsOf(name))),
  };
}

function match(run: Word[], { byLetters, bySound }: ReturnType<typeof namesIn>): string | undefined {
  const spoken = run.map(({ text }) => lettersOf(text));
  if (run.slice(0, -1).some(({ text }) => /[.!?;:]$/.test(text))) return undefined;
  if (run.length === 2 && spoken.some((word) => GRAMMAR.has(word))) return undefined;
  const said = spoken.join("");
  const candidates = byLetters.get(said) ?? (said.length >= 10 ? bySound.get(sound(spoken)) : undefined);
  return candidates?.length === 1 ? candidates[0] : undefined;
}

/** Writes "merge guest cart" as `mergeGuestCart` if that, and nothing else like it, is in the text on screen. */
export function correctIdentifiers(words: Word[], screenText: string): Word[] {
  const names = namesIn(screenText);
  const corrected: Word[] = [];
  for (let index = 0; index < words.length; ) {
    let word = words[index] as Word;
    let length = Math.min(MOST_WORDS, words.length - index);
    for (; length > 1; length--) {
      const run = words.slice(index, index + length);
      const name = match(run, names);
      if (!name) continue;
      const last = run.at(-1) as Word;
      const [before, after] = [/^[^\p{L}\p{N}]*/u.exec(word.text), /[^\p{L}\p{N}]*$/u.exec(last.text)];
      word = { text: `${before?.[0]}${name}${after?.[0]}`, start: word.start, end: last.end };
      break;
    }
    corrected.push(word);
    index += length;
  }
  return corrected;
}
