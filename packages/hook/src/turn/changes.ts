// Which files a turn changed.
import { join, sep } from "node:path";
import { changedSince, checkoutOf, listFolder, statOf } from "@debrief/briefs/store";
import type { Baseline } from "./state.ts";

const WALKED_ENTRIES = 50_000;
const SKIPPED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

/** Goes by the times of the files at or under `start`, for where git cannot tell. */
export function touchedSince(root: string, start: string, time: number): string[] {
  const touched: string[] = [];
  const paths = [start];
  for (const path of paths) {
    const stat = statOf(join(root, path));
    if (stat?.isFile() && stat.mtimeMs > time) touched.push(path);
    if (!stat?.isDirectory() || paths.length > WALKED_ENTRIES) continue;
    for (const { name } of listFolder(join(root, path)))
      if (!SKIPPED.has(name)) paths.push(path ? `${path}/${name}` : name);
  }
  return touched;
}

/** Paths from `root`. */
export const changedFiles = (root: string, { look, at }: Baseline) =>
  changedSince(root, look) ?? touchedSince(root, "", at);

export function hasChanged(home: string, { folder, look, at }: Baseline): boolean {
  if (checkoutOf(folder).repository) return Boolean(changedSince(folder, look)?.length);
  // In the user's home folder something always changes, if only the agent's transcript.
  return !home.startsWith(join(folder, sep)) && touchedSince(folder, "", at).length > 0;
}

/** What changed in another worktree of the repository, if the agent has moved to one since the baseline. */
export function changedAfterMove({ folder, look, at }: Baseline, now: string): string[] {
  if (!look || !statOf(now)) return [];
  const [from, to] = [checkoutOf(folder), checkoutOf(now)];
  if (from.repository !== to.repository || from.root === to.root) return [];
  // It may be on another branch, so only what was written or removed counts.
  const differing = changedSince(to.root, { ...look, dirty: [] }) ?? [];
  return differing.filter((path) => (statOf(join(to.root, path))?.mtimeMs ?? Infinity) > at);
}
