// An id is a letter for its kind, the day, and 45 random bits: b-270102-k3x9q2m7f.

/** Brief, task, report, or any other entry: an edit, a delivery, an added line. */
export type IdKind = "b" | "t" | "r" | "e";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
export const ID_BODY = "\\d{6}-[0-9a-hjkmnp-tv-z]{9}";
const ID = new RegExp(`^[btre]-${ID_BODY}$`);

export const isId = (kind: IdKind, text: string) => text[0] === kind && ID.test(text);

export const PROJECT_ID = "[a-z0-9][a-z0-9-]{0,40}-[0-9a-f]{12}";
const PROJECT = new RegExp(`^${PROJECT_ID}$`);
export const isProjectId = (text: string) => PROJECT.test(text);

// Loaded on first use: it would be a good part of the cost of starting the hook.
export const digest = (content: string | Uint8Array) =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex");

function formatId(kind: IdKind, time: number, symbol: (place: number) => number): string {
  const day = new Date(time).toISOString().slice(-22, -14).replaceAll("-", "");
  return `${kind}-${day}-${Array.from({ length: 9 }, (_, place) => ALPHABET[symbol(place) % 32]).join("")}`;
}

export const newId = (kind: IdKind, time = Date.now()) => formatId(kind, time, () => Math.floor(Math.random() * 32));

/** The same id wherever and however often it is made from the same seed. */
export function derivedId(kind: IdKind, time: number, seed: string): string {
  const bytes = Buffer.from(digest(seed), "hex");
  return formatId(kind, time, (place) => bytes.readUInt8(place));
}

/** The task that a brief starts. Machines that know only the brief's id agree on it. */
export const taskStartedBy = (brief: string) => `t${brief.slice(1)}`;
