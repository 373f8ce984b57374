import { hash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Change } from "../model.ts";
import { ConfigRefusal, HARD_LINKED, onFile, READ_ONLY } from "../refusal.ts";
import { holds, piecesOf, targetOf } from "./read.ts";

// One fixed name, which is safe under the lock, so that the next run can clear what a killed one left.
const stagedPath = (target: string) => join(dirname(target), `.${basename(target)}.debrief-new`);

export function clearStaged(path: string): void {
  const staged = stagedPath(targetOf(path));
  if (fs.existsSync(staged)) fs.rmSync(staged);
}

/** Writes the new text beside the file, as private as the file is, or readable only by its owner if it is new. */
function stage(target: string, text: string): void {
  const original = fs.statSync(target, { throwIfNoEntry: false });
  const staged = stagedPath(target);
  clearStaged(target);
  const file = fs.openSync(staged, "wx", 0o600);
  try {
    for (const piece of piecesOf(text)) fs.writeFileSync(file, piece);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
  if (!original) return;
  const { uid, gid } = fs.statSync(staged);
  if (uid !== original.uid || gid !== original.gid) fs.chownSync(staged, original.uid, original.gid);
  fs.chmodSync(staged, original.mode & 0o777);
}

function swapIn(target: string, text: string | null): void {
  if (text === null) fs.rmSync(target, { force: true });
  else fs.renameSync(stagedPath(target), target);
}

/** Replaces one file atomically. */
export function replaceFile(path: string, text: string | null): void {
  onFile(path, () => {
    const target = targetOf(path);
    try {
      if (text !== null) stage(target, text);
      swapIn(target, text);
    } finally {
      clearStaged(target);
    }
  });
}

/**
 * A rename would get round a file's own protection, and would cut a hard link. Writing in place keeps the link, but can
 * leave half a file under both names, and changes a snapshot that was made with links.
 */
export function assertWritable(path: string): void {
  onFile(path, () => {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    if ((stats.mode & 0o222) === 0) throw new ConfigRefusal(path, READ_ONLY);
    if (stats.nlink > 1) throw new ConfigRefusal(path, HARD_LINKED);
    fs.accessSync(path, fs.constants.W_OK);
  });
}

const backupPath = (stateFolder: string, path: string) =>
  join(stateFolder, "backups", `${hash("sha256", path).slice(0, 12)}-${basename(path)}`);

/** Thrown, with nothing changed, when a program that takes no lock has written since the file was read. */
export class Overtaken extends ConfigRefusal {}

/** Makes all of the changes or none. Whatever needs disk space happens before the first file is replaced. */
export function writeChanges(stateFolder: string, changes: Change[]): void {
  const replaced: Change[] = [];
  try {
    for (const { path, before, after } of changes) {
      assertWritable(path);
      if (after !== null) onFile(path, () => stage(targetOf(path), after));
      if (before === null) continue;
      const backup = backupPath(stateFolder, path);
      onFile(backup, () => fs.mkdirSync(dirname(backup), { recursive: true, mode: 0o700 }));
      replaceFile(backup, before);
    }
    for (const change of changes) {
      const { path, before, after } = change;
      if (!holds(path, before)) throw new Overtaken(path, "Another program keeps rewriting the file.");
      onFile(path, () => swapIn(targetOf(path), after));
      replaced.push(change);
      if (!holds(path, after)) throw new Overtaken(path, "The file did not read back as it was written.");
    }
  } catch (error) {
    for (const { path, before, after } of replaced.reverse()) if (holds(path, after)) replaceFile(path, before);
    throw error;
  } finally {
    for (const { path } of changes) clearStaged(path);
  }
}
