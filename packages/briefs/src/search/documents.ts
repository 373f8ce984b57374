// The search index: one document for each brief, with its reports, its attachments' text and the user's edits.
import type { Catalog } from "../catalog/database.ts";
import type { Brief, Task } from "../model.ts";
import { markingClosed } from "../notes/closed.ts";
import { PARTS_SCHEMA, removeParts, splitIntoParts, storeParts, textOfParts } from "./parts.ts";
import { termsOf } from "./terms.ts";

const HEAD_CHARS = 160;
const BATCH = 1000;

export const SEARCH_SCHEMA = `
  -- "row" is the brief's. "head" and "body" are the terms of its opening, which is "text", and "rest" those of its
  -- parts. "size" is the bytes of all its terms, and "vocabulary" says how many documents hold each.
  CREATE TABLE documents (
    row INTEGER PRIMARY KEY, size INTEGER NOT NULL, head TEXT NOT NULL, body TEXT NOT NULL, text TEXT NOT NULL,
    rest TEXT NOT NULL);
  ${PARTS_SCHEMA}
  CREATE TABLE vocabulary (term TEXT PRIMARY KEY, documents INTEGER NOT NULL) WITHOUT ROWID;
  CREATE VIRTUAL TABLE search USING fts5 (
    head, body, rest, content = documents, content_rowid = row, tokenize = "ascii tokenchars '.#+'");
  INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
`;

/** Not a term: every document counts under it, which gives their number without counting them. */
export const EVERY_DOCUMENT = "*";

const briefLines = ({ text, attachments, reports }: Brief) => [
  text,
  ...attachments.flatMap(({ name, text = "" }) => [name, text]),
  ...reports.flatMap(({ summary, did, decided, open, files, evidence }) => [
    summary,
    ...decided,
    ...open,
    ...did,
    ...files,
    ...evidence.commits.map(({ subject }) => subject),
  ]),
];

const documentOf = (lines: string[]) => lines.filter(Boolean).join("\n").toWellFormed().replaceAll("\0", " ");

/** The text of each brief, by its id. What the user wrote on the task goes with its first brief or, lacking one, its own id. */
export function* documentsOf({ id, title, note, briefs }: Task): Iterable<[owner: string, text: string]> {
  const written = [note.stands ?? [], note.open, note.decided].flat().filter((line) => line.edited || !line.brief);
  const edits = Map.groupBy(written, (line) => line.brief?.id ?? briefs[0]?.id);
  if (briefs.length === 0) yield [id, documentOf([title, ...written.map(({ text }) => text)])];
  const marked = markingClosed(note);
  for (const brief of briefs) {
    const lines = briefLines(brief);
    const edited = (edits.get(brief.id) ?? []).map(({ text }) => text).filter((text) => !lines.includes(text));
    const isRenamed = brief.number === 1 && !brief.text.replace(/\s+/g, " ").includes(title.replace(/…$/, ""));
    yield [brief.id, documentOf([isRenamed ? title : "", ...briefLines(marked(brief)), ...edited])];
  }
}

/** The first line says what a text is about or, if that is long, its first sentence. */
export function headAndBody(text: string): [head: string, body: string] {
  const start = text.trimStart();
  const [line = ""] = start.slice(0, HEAD_CHARS + 1).split("\n");
  const head = line.length > HEAD_CHARS ? (/^.{20,}?(?:[.?!]\s|。)|^.*\s/.exec(line)?.[0] ?? "") : line;
  return [head, start.slice(head.length)];
}

export interface Terms {
  head: string[];
  body: string[];
}

export const splitTerms = (terms: string) => (terms ? terms.split(" ") : []);

/** The changes of one refresh. FTS5 is fast only when rows come in order, so it gets them together at the end. */
export class IndexUpdate {
  readonly #catalog: Catalog;
  readonly #added = new Set<number>();
  readonly #counts = new Map<string, number>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  #count(terms: string[], change: number): void {
    for (const term of new Set(terms).add(EVERY_DOCUMENT))
      this.#counts.set(term, (this.#counts.get(term) ?? 0) + change);
    if (this.#counts.size > 100_000) this.#storeCounts();
  }

  #storeCounts(): void {
    for (const [term, change] of this.#counts) {
      if (change === 0) continue;
      const sql = "INSERT INTO vocabulary VALUES (?1, ?2) ON CONFLICT DO UPDATE SET documents = documents + ?2";
      this.#catalog.run(sql, term, change);
      if (change < 0) this.#catalog.run("DELETE FROM vocabulary WHERE term = ? AND documents = 0", term);
    }
    this.#counts.clear();
  }

  remove(row: number): void {
    const old = this.#catalog.get<Record<string, string>>("SELECT head, body, rest FROM documents WHERE row = ?", row);
    if (!old) return;
    this.#count(Object.values(old).flatMap(splitTerms), -1);
    removeParts(this.#catalog, row);
    if (!this.#added.delete(row)) this.#catalog.run("DELETE FROM search WHERE rowid = ?", row);
    this.#catalog.run("DELETE FROM documents WHERE row = ?", row);
  }

  put(row: number, text: string): void {
    const [before] = this.#catalog.column("SELECT text FROM documents WHERE row = ?", row);
    if (before !== undefined) {
      if (before + textOfParts(this.#catalog, row) === text) return;
      this.remove(row);
    }
    const [opening = "", ...parts] = splitIntoParts(text);
    const [head = [], body = []] = headAndBody(opening).map(termsOf);
    const rest = storeParts(this.#catalog, row, parts);
    this.#catalog.run(
      "INSERT INTO documents VALUES (?1, ?2 + octet_length(?3) + octet_length(?4), ?3, ?4, ?5, ?6)",
      ...[row, rest.size, head.join(" "), body.join(" "), opening, rest.terms.join(" ")],
    );
    this.#count(head.concat(body, rest.terms), 1);
    this.#added.add(row);
  }

  finish(advance: (share: number) => void): void {
    this.#storeCounts();
    const rows = [...this.#added].sort((a, b) => a - b);
    for (let start = 0; start < rows.length; start += BATCH) {
      const batch = rows.slice(start, start + BATCH);
      this.#catalog.run(
        `INSERT INTO search (rowid, head, body, rest)
         SELECT row, head, body, rest FROM documents WHERE row IN (SELECT value FROM json_each(?)) ORDER BY row`,
        JSON.stringify(batch),
      );
      advance(batch.length / rows.length);
    }
  }
}
