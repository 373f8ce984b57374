// "Same work?": the tasks that a text may continue. It only ever suggests; the user files.
import type { Catalog } from "../catalog/database.ts";
import type { Memory } from "../memory.ts";
import type { TaskRow } from "../model.ts";
import { listTasks } from "../tasks.ts";
import { findCandidates, scopeOf } from "./candidates.ts";
import { headAndBody } from "./documents.ts";
import { likenessTo } from "./likeness.ts";
import { parseQuery, QUERY_CHARS } from "./query.ts";
import { relevanceTo } from "./relevance.ts";
import { termsOf, termsOfWord } from "./terms.ts";
import { Vocabulary } from "./vocabulary.ts";

const SUGGESTIONS = 5;
const CANDIDATES = 60;
const DAY_MS = 86_400_000;
/** Unrelated tasks share these branches. */
const TRUNK = /^(?:main|master|trunk|dev|develop|development)$/;
const TICKET = /\b(?!(?:UTF|SHA|ISO|RFC|AES|TLS)-)[A-Z][A-Z0-9]+-\d+\b|#\d{2,9}\b/g;
const FILE = /(?<![\w.-])[\w-]{2,64}(?:\.[\w-]{1,20}){0,2}\.[a-z][a-z0-9]{0,5}(?![\w(]|\.\w)/g;

/** What each sign adds to the score of the text, which is at most 1. */
const BONUS = { ticket: 0.5, file: 0.15, branch: 0.3 };

export interface SuggestOptions {
  project?: string | string[];
  /** The branch that the work is to be done on. */
  branch?: string | null;
}

const keysIn = (text: string, pattern: RegExp) => [
  ...new Set((text.match(pattern) ?? []).flatMap((key) => termsOfWord(key).slice(0, 1))),
];

/** The score of each task's best brief, by its text and the tickets and files that it shares. */
function scoreByText(catalog: Catalog, text: string, scope: Map<string, string>): Map<string, number> {
  const vocabulary = new Vocabulary(catalog);
  const [head, body] = headAndBody(text);
  const sought = parseQuery(vocabulary, body.trim() ? `${head}\n${head}\n${body}` : text);
  const candidates = findCandidates(catalog, sought, scope, CANDIDATES);
  const relevances = candidates.map(relevanceTo(sought, candidates));
  const highest = Math.max(...relevances);
  const likeness = likenessTo(vocabulary, { head: termsOf(head), body: termsOf(body) });
  const [tickets, files] = [keysIn(text, TICKET), keysIn(text, FILE)];

  const scores = new Map<string, number>();
  for (const [place, candidate] of candidates.entries()) {
    const terms = candidate.terms();
    // A file that every task touches says little.
    const shared = (keys: string[]) =>
      Math.max(
        0,
        ...keys
          .filter((key) => terms.head.includes(key) || terms.body.includes(key) || terms.unread.has(key))
          .map((key) => 1 / Math.sqrt(vocabulary.count(key))),
      );
    const byWords = Math.sqrt(likeness(terms) * ((relevances[place] ?? 0) / highest));
    const score = byWords + BONUS.ticket * shared(tickets) + BONUS.file * shared(files);
    scores.set(candidate.task, Math.max(score, scores.get(candidate.task) ?? 0));
  }
  return scores;
}

/** Work is likelier to continue the more recent it is. The factor falls slowly, so that a close match of any age wins. */
const freshness = (days: number) => (1 + days / 7) ** -0.15;

/** Up to five tasks, best first. */
export function suggestTasks(memory: Memory, text: string, { project, branch }: SuggestOptions = {}): TaskRow[] {
  if (!text.trim()) return [];
  return memory.read((catalog) => {
    const scope = scopeOf(memory, project);
    const scores = scoreByText(catalog, text.slice(0, QUERY_CHARS), scope);
    const ownBranch = branch && !TRUNK.test(branch) ? branch : undefined;
    const onBranch = ownBranch ? listTasks(memory, { project, branch: ownBranch, limit: SUGGESTIONS }) : [];
    const tasks = listTasks(memory, { ids: [...scores.keys(), ...onBranch.map(({ id }) => id)] });
    // Age counts from the latest work and not from today, so that a holiday changes nothing.
    const latest = Math.min(Date.now(), Math.max(...tasks.map(({ updated }) => Date.parse(updated))));
    const scoreOf = (task: TaskRow) =>
      ((scores.get(task.id) ?? 0) + (task.branch === ownBranch ? BONUS.branch : 0)) *
      freshness(Math.max(0, latest - Date.parse(task.updated)) / DAY_MS);
    return tasks.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, SUGGESTIONS);
  });
}
