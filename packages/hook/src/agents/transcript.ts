import { closeSync, openSync, readSync, statSync } from "node:fs";

/** A transcript may not exist yet, or ever. */
export function transcriptStat(path: string | undefined) {
  const stat = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stat?.isFile() ? stat : undefined;
}

/** At most `length` bytes from `start`, so that a transcript of any size costs the same. */
export function readWindow(path: string, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, (transcriptStat(path)?.size ?? 0) - start)));
  if (!bytes.length) return bytes;
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}

const TAIL_BYTES = 256 * 1024;

/** The last of what was written after `offset`. */
export function readTail(path: string | undefined, offset: number): string {
  const start = Math.max(offset, (transcriptStat(path)?.size ?? 0) - TAIL_BYTES);
  return path ? readWindow(path, start, TAIL_BYTES).toString() : "";
}
