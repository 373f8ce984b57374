// A document may hold megabytes, and a query must not cost what it weighs. So all that follows its opening is stored in
// parts, with a list of where each term stands, and a query reads only the few parts that hold the most of it.
import type { Catalog } from "../catalog/database.ts";
import type { Sought } from "./query.ts";
import { termsOf } from "./terms.ts";

/** Some 400 words and the rest of their line, which a snippet needs whole. Of a long line, the rest of the last word. */
const PART = /.{1,3000}(?:[^\n]{0,600}(?:\n|$)|[\p{L}\p{N}\p{M}_.#+-]{0,600})/gsu;
const PARTS_READ = 2;
const PLACES_KEPT = 400;
const TERMS_LOOKED_UP = 24;
/** BM25 gains little from more, and FTS5 would walk them all. */
const REPEATS_INDEXED = 4;

export const PARTS_SCHEMA = `
  CREATE TABLE parts (row INTEGER NOT NULL, place INTEGER NOT NULL, terms TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (row, place));
  CREATE TABLE part_terms (
    row INTEGER NOT NULL, term TEXT NOT NULL, count INTEGER NOT NULL, places TEXT NOT NULL,
    PRIMARY KEY (row, term)) WITHOUT ROWID;
`;

/** The opening, then the parts. Joined, they are the text again. */
export const splitIntoParts = (text: string): string[] => text.match(PART) ?? [];

/** Returns their terms for FTS5, with few repeats, and the bytes of all their terms. */
export function storeParts(catalog: Catalog, row: number, parts: string[]): { terms: string[]; size: number } {
  const found = new Map<string, { count: number; places: number[] }>();
  const indexed: string[] = [];
  let size = 0;
  for (const [place, text] of parts.entries()) {
    const terms = termsOf(text);
    const joined = terms.join(" ");
    catalog.run("INSERT INTO parts VALUES (?, ?, ?, ?)", row, place, joined, text);
    size += Buffer.byteLength(joined);
    for (const term of terms) {
      const seen = found.get(term) ?? { count: 0, places: [] };
      found.set(term, seen);
      if (++seen.count <= REPEATS_INDEXED) indexed.push(term);
      if (seen.places.at(-1) !== place && seen.places.length < PLACES_KEPT) seen.places.push(place);
    }
  }
  for (const [term, { count, places }] of found)
    catalog.run("INSERT INTO part_terms VALUES (?, ?, ?, ?)", row, term, count, JSON.stringify(places));
  return { terms: indexed, size };
}

export const textOfParts = (catalog: Catalog, row: number) =>
  catalog.column("SELECT text FROM parts WHERE row = ? ORDER BY place", row).join("");

export function removeParts(catalog: Catalog, row: number): void {
  for (const table of ["parts", "part_terms"]) catalog.run(`DELETE FROM ${table} WHERE row = ?`, row);
}

export interface BestParts {
  /** Also how often the weightiest terms stand in the other parts. */
  terms(): { terms: string[]; unread: Map<string, number> };
  /** To follow the opening. */
  text(): string;
}

function readerOf(catalog: Catalog, row: number, places: number[], counts: Map<string, number>): BestParts {
  const read = (column: string, place: number) =>
    catalog.column(`SELECT ${column} FROM parts WHERE row = ? AND place = ?`, row, place).join();
  const gapBefore = (place: number) => (place === 0 || places.includes(place - 1) ? "" : "\n…\n");
  return {
    terms() {
      const terms = places.map((place) => read("terms", place)).flatMap((joined) => joined.split(" "));
      const unread = new Map(counts);
      for (const term of terms) if (unread.has(term)) unread.set(term, (unread.get(term) ?? 0) - 1);
      return { terms, unread };
    },
    text: () => places.map((place) => gapBefore(place) + read("text", place)).join(""),
  };
}

/** Gives a function that finds the parts of a document that hold the most of a query. */
export function partsHolding(catalog: Catalog, sought: Sought[]): (row: number) => BestParts {
  const weights = new Map(
    sought
      .toSorted((a, b) => b.weight - a.weight)
      .flatMap(({ terms, weight }) => terms.map((term) => [term, weight] as const))
      .slice(0, TERMS_LOOKED_UP),
  );
  const wanted = JSON.stringify([...weights.keys()]);
  return (row) => {
    const counts = new Map<string, number>();
    const scores = new Map<number, number>();
    for (const { term, count, places } of catalog.all<{ term: string; count: number; places: string }>(
      "SELECT term, count, places FROM part_terms WHERE row = ? AND term IN (SELECT value FROM json_each(?))",
      row,
      wanted,
    )) {
      counts.set(term, count);
      const weight = weights.get(term) ?? 0;
      for (const place of JSON.parse(places) as number[]) scores.set(place, (scores.get(place) ?? 0) + weight);
    }
    const best = [...scores.keys()]
      .sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || a - b)
      .slice(0, PARTS_READ)
      .sort((a, b) => a - b);
    return readerOf(catalog, row, best, counts);
  };
}
