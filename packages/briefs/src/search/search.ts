import type { Memory } from "../memory.ts";
import type { SearchHit } from "../model.ts";
import { findCandidates, scopeOf } from "./candidates.ts";
import { parseQuery } from "./query.ts";
import { relevanceTo } from "./relevance.ts";
import { snippetOf } from "./snippet.ts";
import { Vocabulary } from "./vocabulary.ts";

const CANDIDATES = 100;

export interface SearchOptions {
  /** One project's id, or several. Without it, all are searched. */
  project?: string | string[];
  limit?: number;
  /** The query is still being typed, so its last word also matches longer ones. */
  typing?: boolean;
}

/** The briefs that best match a query, best first. */
export function searchBriefs(
  memory: Memory,
  query: string,
  { project, limit = 10, typing }: SearchOptions = {},
): SearchHit[] {
  return memory.read((catalog) => {
    const scope = scopeOf(memory, project);
    const sought = parseQuery(new Vocabulary(catalog), query, { typing });
    const candidates = findCandidates(catalog, sought, scope, Math.max(CANDIDATES, limit));
    const relevance = relevanceTo(sought, candidates);
    return candidates
      .map((candidate) => ({ ...candidate, score: relevance(candidate) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ brief, task, text, project: member }) => ({
        brief,
        task,
        project: scope.get(member) ?? member,
        title: catalog.column("SELECT title FROM tasks WHERE id = ?", task)[0] ?? "",
        snippet: snippetOf(text(), sought),
      }));
  });
}
