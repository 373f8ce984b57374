export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** A hit's text, with the words of the query marked. */
export function Snippet({ text, words }: { text: string; words: string[] }) {
  const marked = words.filter((word) => word.length > 1).slice(0, 12);
  if (marked.length === 0) return text;
  return text.split(new RegExp(`(${marked.join("|")})`, "iu")).map((part, place) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
    place % 2 ? <mark key={place}>{part}</mark> : part,
  );
}
