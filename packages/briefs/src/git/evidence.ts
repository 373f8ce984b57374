import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { statOf } from "../disk/files.ts";
import type { Evidence, FileVerdict } from "../model.ts";
import { askGit, checkoutOf, selfAndParents, worktreesOf } from "./checkout.ts";
import { compareWith, type Look } from "./look.ts";
import type { TurnEnd } from "./status.ts";

/** The paths that a line under Files may mean. Agents add backticks, line numbers and remarks. */
function spellings(named: string): string[] {
  const bare = /`([^`]+)`/.exec(named)?.[1] ?? named.split(/ \(| [-–—] |: /)[0] ?? named;
  return [named, bare, bare.replace(/(:\d+|#L\d+)[\d:L-]*$/, "")].map((path) => path.replaceAll("\\", "/").normalize());
}

function commitsSince(root: string, look: Look, head: string | null): Evidence["commits"] {
  if (!head || head === look.head) return [];
  // By date too, so that a pull or a change of branch does not bring in older commits.
  const since = `--max-age=${Math.floor(look.at / 1000)}`;
  const log = askGit(root, [
    "log",
    "-z",
    "-n50",
    "--format=%H %s",
    since,
    head,
    ...(look.head ? [`^${look.head}`] : []),
    "--",
  ]);
  return Array.from((log ?? "").matchAll(/(\w+) ([^\0]*)/g), ([, hash = "", subject = ""]) => ({
    hash,
    subject,
  })).reverse();
}

/** Files that were uncommitted at the look are compared by content, which says nothing if they were written after `time`. */
function touchedAfter(root: string, look: Look, time: number): Set<string> {
  // A file that is gone left its mark on the nearest folder that is not.
  const touchedAt = (path: string) => statOf([...selfAndParents(path)].find(existsSync) ?? root)?.ctimeMs ?? 0;
  return new Set(look.dirty.flatMap(([path]) => (touchedAt(resolve(root, path)) > time ? path : [])));
}

/**
 * Checks the files that a report names against git, from the look that was taken when its brief arrived until now, or
 * until the turn's `end`.
 */
export function gatherEvidence(
  files: string[],
  arrival?: { folder: string; look: Look | null },
  end?: TurnEnd,
): Evidence {
  const checkout = arrival && statOf(arrival.folder) ? checkoutOf(arrival.folder) : undefined;
  const branch = (end ? end.status : checkout)?.branch ?? null;
  const now = checkout && arrival?.look && compareWith(checkout.root, arrival.look, end?.status);
  if (!checkout || !arrival?.look || !now) {
    return { branch, commits: [], files: files.map((path) => ({ path, verdict: "unknown" })) };
  }

  const { root } = checkout;
  const folder = realpathSync.native(arrival.folder);
  const candidates = files.map((named) =>
    spellings(named)
      .map((path) => (path.startsWith(`${arrival.folder}/`) ? folder + path.slice(arrival.folder.length) : path))
      .flatMap((path) => [resolve(root, path), resolve(folder, path)])
      .map((path) => relative(root, path).replaceAll(sep, "/"))
      .filter((path) => path && !isAbsolute(path) && !/^(\.\.|~)(\/|$)|\0/.test(path)),
  );
  const withFolders = (path: string) => path.split("/").map((_, last, steps) => steps.slice(0, last + 1).join("/"));
  const named = (paths: string[]) => new Set(paths.flatMap((path) => withFolders(path.normalize().replace(/\/$/, ""))));
  const late = end ? touchedAfter(root, arrival.look, end.at) : new Set<string>();
  const changed = named(now.changed.filter((path) => !late.has(path)));
  const unsure = named([...late]);
  const unchanged = candidates.filter((paths) => !paths.some((path) => changed.has(path))).flat();
  const ignored = new Set(
    unchanged.length ? askGit(root, ["check-ignore", "-z", "--stdin"], unchanged.join("\0"))?.split("\0") : [],
  );
  // Git says nothing about an ignored file, and of a submodule only that something in it changed.
  const whole = new Set(now.changed.map((path) => path.replace(/\/$/, "")));
  const hidden = (path: string) =>
    unsure.has(path) || ignored.has(path) || withFolders(path).some((step) => whole.has(step));
  // The agent may have moved to another worktree, where its work cannot be told from that of others.
  const { at } = arrival.look;
  const others = (checkout.repository ? worktreesOf(checkout.repository) : []).filter((tree) => tree !== root);
  const isNewer = (path: string) => existsSync(path) && (statOf(path)?.mtimeMs ?? 0) > at;
  const elsewhere = (path: string) => others.some((tree) => isNewer(resolve(tree, path)));

  function verdict(paths: string[] = []): FileVerdict {
    if (paths.some((path) => changed.has(path))) return "changed";
    return paths.length === 0 || paths.some(hidden) || paths.some(elsewhere) ? "unknown" : "not_changed";
  }
  return {
    branch,
    commits: commitsSince(root, arrival.look, now.head),
    files: files.map((path, place) => ({ path, verdict: verdict(candidates[place]) })),
  };
}
