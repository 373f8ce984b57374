import type { RecordOf, StoredRecord } from "./schema.ts";

/** A record with what its place says about it. */
export interface Entry<R = StoredRecord> {
  project: string;
  owner: string;
  id: string;
  record: R;
}

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** One order on every machine. */
export const inOrder = <E extends Entry>(entries: E[]) =>
  entries.toSorted((a, b) => a.record.order - b.record.order || compare(a.id, b.id) || compare(a.project, b.project));

export const ofKind = <Kind extends StoredRecord["kind"]>(entries: Entry[], kind: Kind) =>
  entries.filter((entry): entry is Entry<RecordOf<Kind>> => entry.record.kind === kind);

export const latest = <Kind extends StoredRecord["kind"]>(entries: Entry[], kind: Kind) =>
  ofKind(entries, kind).at(-1)?.record;

/**
 * What remains of an entry once its owner's tombstones are applied: itself, a copy without the forgotten lines, or
 * nothing. Blanking a line is the only rewrite that a record ever gets.
 */
export function withoutDeleted({ owner, id, record }: Entry, deleted: Set<string>): StoredRecord | undefined {
  if (deleted.has(owner) || deleted.has(id)) return undefined;
  if ("line" in record && (deleted.has(record.line) || deleted.has(record.line.replace(/-[dosw]\d{0,7}$/, "")))) {
    return undefined;
  }
  if (record.kind !== "report") return record;
  const gone = (part: string) => deleted.has(`${id}-${part}`);
  const blank = (lines: typeof record.open) => lines.map((line) => (gone(line.id) ? { ...line, text: "" } : line));
  const kept = {
    ...record,
    summary: gone("s") ? "" : record.summary,
    did: gone("w") ? [] : record.did,
    decided: blank(record.decided),
    open: blank(record.open),
  };
  return JSON.stringify(kept) === JSON.stringify(record) ? record : kept;
}
