/** Words without case and punctuation, as speech recognition is scored. */
export const plainWords = (text: string) =>
  text
    .toLowerCase()
    .replace(/\bmr\b/g, "mister")
    .match(/[\p{L}\p{N}']+/gu) ?? [];

/** How many items must be changed, added or dropped to turn one list into the other. */
export function editDistance(expected: string[], actual: string[]): number {
  let row = [...Array(actual.length + 1).keys()];
  for (const [index, item] of expected.entries()) {
    const above = row;
    row = [index + 1];
    for (const [at, other] of actual.entries()) {
      row.push(Math.min(Number(above[at]) + Number(item !== other), Number(above[at + 1]) + 1, Number(row[at]) + 1));
    }
  }
  return Number(row.at(-1));
}
