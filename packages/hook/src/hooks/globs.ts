// The globs by which done checks name files.
import { askGit } from "@debrief/briefs/store";
import picomatch from "picomatch";
import { touchedSince } from "../turn/changes.ts";
import type { Baseline } from "../turn/state.ts";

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

/** Git does not see a file that it ignores, as people often do with their notes. */
export function changedUnseen(root: string, glob: string, { at, look }: Baseline): boolean {
  if (!look) return false;
  const touched = touchedSince(root, picomatch.scan(plain(glob)).base, at).filter(matcher(glob));
  return touched.length > 0 && askGit(root, ["check-ignore", "-z", "--stdin"], touched.join("\0")) !== null;
}
