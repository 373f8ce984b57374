import { derivedId } from "../ids.ts";

/** Follows links to their end. Where they form a circle, its least id is the end, so every machine agrees. */
export function followLinks(start: string, next: (id: string) => string | null): { end: string; path: string[] } {
  const path = new Set<string>();
  let id: string | null = start;
  for (; id !== null && !path.has(id); id = next(id)) path.add(id);
  const steps = [...path];
  return { end: steps.slice(id === null ? -1 : steps.indexOf(id)).sort()[0] as string, path: steps };
}

/**
 * The task that an id leads to. A deleted task leads to a fresh one: if another machine filed a brief under it before
 * learning of the deletion, that brief is kept, with none of what was deleted.
 */
export function followMerges(start: string, stepOf: (id: string) => { deleted: boolean; into: string | null }) {
  const { end, path } = followLinks(start, (id) => {
    const { deleted, into } = stepOf(id);
    return deleted ? derivedId("t", 0, id) : into;
  });
  return { task: end, path };
}
