import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { askGit, checkoutOf } from "./checkout.ts";
import { type Status, statusOf } from "./status.ts";

/** A repository at one moment: enough to tell later what changed, by any tool. */
export interface Look {
  at: number;
  head: string | null;
  /** Each file that differed from `head`, with a fingerprint of it. */
  dirty: [path: string, fingerprint: string][];
}

const HASHED_FILES = 200;
const HASHED_BYTES = 512 * 1024;

/** By content where that is cheap, so that a file which was only touched, or stashed and restored, is unchanged. */
function fingerprint(root: string, path: string, place: number): string {
  try {
    const stat = lstatSync(join(root, path));
    const hashed = stat.isFile() && place < HASHED_FILES && stat.size <= HASHED_BYTES;
    // A checksum is enough for this, and loading `node:crypto` would add a tenth to the hook's run.
    const content = hashed ? process.getBuiltinModule("node:zlib").crc32(readFileSync(join(root, path))) : stat.mtimeMs;
    return `${stat.mode} ${stat.size} ${content}`;
  } catch {
    return "absent";
  }
}

/** Null outside a repository, or if git gives no answer. */
export function lookAt(folder: string): Look | null {
  const { root, repository } = checkoutOf(folder);
  const status = repository && statusOf(root);
  if (!status) return null;
  const dirty = status.paths.map((path, place): [string, string] => [path, fingerprint(root, path, place)]);
  return { at: Date.now(), head: status.head, dirty };
}

/** What changed since a look, in commits and uncommitted work, as paths from the root. Null if git cannot tell. */
export function compareWith(
  root: string,
  look: Look,
  now: Status | null = statusOf(root),
): { head: string | null; changed: string[] } | null {
  if (!now) return null;
  let committed: string | null = "";
  if (now.head && now.head !== look.head) {
    const command = look.head ? ["diff-tree", "--no-renames", look.head] : ["ls-tree"];
    committed = askGit(root, [...command, "-r", "-z", "--name-only", now.head]);
  }
  if (committed === null) return null;
  const changed = new Set([...now.paths, ...committed.split("\0").filter(Boolean)]);
  look.dirty.forEach(([path, before], place) => {
    if (fingerprint(root, path, place) === before) changed.delete(path);
    else changed.add(path);
  });
  return { head: now.head, changed: [...changed].sort() };
}

export const changedSince = (folder: string, look: Look | null) =>
  (look && compareWith(checkoutOf(folder).root, look)?.changed) ?? null;
