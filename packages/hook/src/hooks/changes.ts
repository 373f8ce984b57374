// Which files a turn changed, and the globs by which done checks name them.
import { join } from "node:path";
import { askGit, changedSince, listFolder, statOf } from "@debrief/briefs/store";
import picomatch from "picomatch";
import type { Baseline } from "../turn/state.ts";

const WALKED_ENTRIES = 50_000;
const SKIPPED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

const plain = (glob: string) =>
  glob
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\/|\/$/g, "");

/** Globs start at the root. A folder stands for all that is in it, and `*.ts` for such a file at any depth. */
export function matcher(glob: string): (path: string) => boolean {
  const pattern = plain(glob).normalize();
  const anywhere = /^[^/]*\*[^/]*$/.test(pattern) ? [`**/${pattern}`] : [];
  const matches = picomatch([pattern, `${pattern}/**`, ...anywhere], { dot: true });
  return (path) => pattern === "." || matches(path.normalize());
}

/** Goes by the times of the files at or under `start`, for where git cannot tell. */
function touchedSince(root: string, start: string, time: number): string[] {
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

/** Git does not see a file that it ignores, as people often do with their notes. */
export function changedUnseen(root: string, glob: string, { at, look }: Baseline): boolean {
  if (!look) return false;
  const touched = touchedSince(root, picomatch.scan(plain(glob)).base, at).filter(matcher(glob));
  return touched.length > 0 && askGit(root, ["check-ignore", "-z", "--stdin"], touched.join("\0")) !== null;
}
