// The first of two passes: FTS5 picks the documents worth a closer look, at a cost that the store's size does not set.
import type { Catalog } from "../catalog/database.ts";
import type { Memory } from "../memory.ts";
import { listProjects } from "../projects.ts";
import { splitTerms, type Terms } from "./documents.ts";
import { partsHolding } from "./parts.ts";
import type { Sought } from "./query.ts";

/** How many matches FTS5 ranks for one expression. Of more, it takes the newest. */
const RANKED = 3000;
const RAREST = 32;
const REQUIRED = 6;

export interface Candidate {
  row: number;
  brief: string | null;
  task: string;
  /** A folder of `memory/`. */
  project: string;
  /** The bytes of its terms. */
  size: number;
  /**
   * Those of its opening and of its parts that hold the most of the query, and how often the query's weightiest stand
   * in the others. They are read anew each time, so that one candidate's are in memory at once.
   */
  terms(): Terms & { unread: Map<string, number> };
  /** The text of the same. */
  text(): string;
}

/** Maps each folder of `memory/` that may be searched to its project. */
export function scopeOf(memory: Memory, project?: string | string[]): Map<string, string> {
  const wanted = project === undefined ? undefined : [project].flat();
  const projects = listProjects(memory).filter(({ members }) => wanted?.some((id) => members.includes(id)) ?? true);
  return new Map(projects.flatMap(({ id, members }) => members.map((member) => [member, id])));
}

// A term holds no quote, so nothing in it can be read as syntax.
const anyOf = (sought: Sought[]) => `(${sought.flatMap(({ terms }) => terms.map((term) => `"${term}"`)).join(" OR ")})`;

/** Documents with any of the rarer terms, and, where common ones had to be left out, those with all of them. */
function expressionsFor(sought: Sought[]): string[] {
  const byRarity = sought.toSorted((a, b) => a.documents / a.weight - b.documents / b.weight);
  let matches = 0;
  const rare = byRarity.slice(0, RAREST).filter(({ documents }, place) => {
    matches += documents;
    return place === 0 || matches <= RANKED * 2;
  });
  const all = sought.length > 1 && sought.length <= REQUIRED ? [sought.map((each) => anyOf([each])).join(" AND ")] : [];
  return [anyOf(rare), ...all];
}

function bestRows(catalog: Catalog, sought: Sought[], scope: Map<string, string>, count: number): number[] {
  if (sought.length === 0) return [];
  const sql = `
    SELECT row FROM (
      SELECT row, bm25(search, 3, 1) AS score FROM search CROSS JOIN briefs ON row = search.rowid
      WHERE search MATCH ? AND project IN (SELECT value FROM json_each(?)) ORDER BY search.rowid DESC LIMIT ?)
    ORDER BY score, row DESC LIMIT ?`;
  const members = JSON.stringify([...scope.keys()]);
  const best = (match: string) => catalog.column<number>(sql, match, members, Math.max(count, RANKED), count);
  const rows = new Set(expressionsFor(sought).flatMap(best));
  // The rare terms were not enough to fill the list.
  if (rows.size < count / 4 && sought.length > 1) {
    const rarest = sought.toSorted((a, b) => a.documents - b.documents).slice(0, RAREST);
    for (const row of best(anyOf(rarest))) rows.add(row);
  }
  return [...rows];
}

/** Newest first. */
export function findCandidates(
  catalog: Catalog,
  sought: Sought[],
  scope: Map<string, string>,
  count: number,
): Candidate[] {
  const sql = `
    SELECT row, nullif(id, task) AS brief, task, project, size, octet_length(rest) > 0 AS isLong
    FROM briefs JOIN documents USING (row) WHERE row IN (SELECT value FROM json_each(?)) ORDER BY row DESC`;
  const bestParts = partsHolding(catalog, sought);
  const rows = JSON.stringify(bestRows(catalog, sought, scope, count));
  return catalog.all<Omit<Candidate, "terms" | "text"> & { isLong: number }>(sql, rows).map(({ isLong, ...found }) => {
    const opening = (column: string) =>
      catalog.column(`SELECT ${column} FROM documents WHERE row = ?`, found.row).join();
    const parts = isLong ? bestParts(found.row) : undefined;
    return {
      ...found,
      terms() {
        const { terms = [], unread = new Map() } = parts?.terms() ?? {};
        return { head: splitTerms(opening("head")), body: splitTerms(opening("body")).concat(terms), unread };
      },
      text: () => opening("text") + (parts?.text() ?? ""),
    };
  });
}
