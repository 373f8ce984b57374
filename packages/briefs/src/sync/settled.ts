// A sync compares only the shards that changed on either side since the last one, so its cost is not that of the store.
import type { StoreProblem } from "../model.ts";
import { parsePath, shardPath } from "../transfer/files.ts";

/** Where a sync left off: at this commit, the remote agreed with each shard of these projects that had this stamp. */
export interface Settled {
  commit: string;
  projects: string[];
  stamps: Record<string, string>;
}

const shardsOf = (paths: Iterable<string>) => [...paths].flatMap((path) => parsePath(path) ?? []).map(shardPath);

function differing(before: Settled["stamps"], now: Settled["stamps"]): string[] {
  return Object.keys({ ...before, ...now }).filter((shard) => !now[shard] || now[shard] !== before[shard]);
}

/** The shards to compare, given the paths that changed on the remote. Nothing if all of them must be. */
export function unsettledShards(last: Settled | undefined, now: Omit<Settled, "commit">, changed?: Set<string>) {
  if (!last || !changed || now.projects.some((project) => !last.projects.includes(project))) return undefined;
  const shards = new Set([...differing(last.stamps, now.stamps), ...shardsOf(changed)]);
  return [...shards].filter((shard) => now.projects.some((project) => shard.startsWith(`${project}/`)));
}

/** A shard that changed during the sync, or where a file was left out, is compared again by the next. */
export function settledStamps(before: Settled["stamps"], after: Settled["stamps"], skipped: StoreProblem[]) {
  const open = [...differing(before, after), ...shardsOf(skipped.map(({ path }) => path))];
  return { ...before, ...Object.fromEntries(open.map((shard) => [shard, ""])) };
}
