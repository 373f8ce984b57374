export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** At most `limit` characters, cut at a word where one is near, and never inside a character. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/\s\S{0,15}$|[\ud800-\udbff]$/, "")}…`;
}

export const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
