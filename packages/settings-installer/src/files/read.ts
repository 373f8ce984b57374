import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ConfigRefusal, onFile } from "../refusal.ts";

const SIZE_LIMIT = 100 * 1024 * 1024;

/** A config file's text with its byte-order mark, or null if there is none. */
export function readConfig(path: string): string | null {
  return onFile(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new ConfigRefusal(path, "This is not a regular file.");
    if (stats.size > SIZE_LIMIT)
      throw new ConfigRefusal(path, "The file is over the limit of 100 MB for a config file.");
    // Fatal, because a replacement character written back would damage the user's bytes.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  });
}

/** The file that a path leads to through links, even if that file is yet to be made. */
export function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** The same, through linked folders too. */
export function realPathOf(path: string): string {
  const target = targetOf(path);
  if (existsSync(target)) return realpathSync(target);
  return dirname(target) === target ? target : join(realPathOf(dirname(target)), basename(target));
}
