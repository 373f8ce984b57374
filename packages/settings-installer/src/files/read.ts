import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ConfigRefusal, onFile } from "../refusal.ts";
import { recent } from "./recent.ts";

const SIZE_LIMIT = 100 * 1024 * 1024;
const PIECE = 256 * 1024;

const largeText = recent<string>();

/** A config file's text with its byte-order mark, or null if there is none. */
export function readConfig(path: string): string | null {
  return onFile(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new ConfigRefusal(path, "This is not a regular file.");
    if (stats.size > SIZE_LIMIT)
      throw new ConfigRefusal(path, "The file is over the limit of 100 MB for a config file.");
    // Fatal, because a replacement character written back would damage the user's bytes.
    const read = () => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
    return stats.size < PIECE ? read() : largeText.get([path, stats.ino, stats.size, stats.ctimeMs].join(), read);
  });
}

/** A text's bytes, without a second copy of the whole. A piece is valid until the next is taken. */
export function* piecesOf(text: string): Generator<Buffer> {
  const piece = Buffer.allocUnsafe(Math.min(PIECE, text.length * 3));
  for (let at = 0; at < text.length; ) {
    // One character more than can fit, so that the cut never splits a surrogate pair that is then written.
    const { read, written } = new TextEncoder().encodeInto(text.slice(at, at + PIECE + 1), piece);
    yield piece.subarray(0, written);
    at += read;
  }
}

/** Whether a file holds this text now. It compares the bytes, since times can miss a write. */
export function holds(path: string, text: string | null): boolean {
  largeText.forget();
  return onFile(path, () => {
    if (text === null || !existsSync(path)) return text === null && !existsSync(path);
    const file = openSync(path, "r");
    const found = Buffer.allocUnsafe(PIECE);
    const next = (bytes: number) => found.subarray(0, readSync(file, found, 0, bytes, null));
    try {
      for (const piece of piecesOf(text)) if (!piece.equals(next(piece.length))) return false;
      return next(1).length === 0;
    } finally {
      closeSync(file);
    }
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
