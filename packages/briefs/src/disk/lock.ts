import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { errorCode, listFolder, makeFolder, removePath, statOf } from "./files.ts";

const STALE_LOCK_MS = 15_000;

export const pause = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Works while no other process holds the folder `lock`. A dead holder's lock is taken over. */
export function withLock<T>(lock: string, work: () => T): T {
  const mine = join(lock, `${process.pid}-${Math.random().toString(36).slice(2)}`);
  const isHeld = (name: string) =>
    isRunning(Number.parseInt(name, 10)) && Date.now() - (statOf(join(lock, name))?.mtimeMs ?? 0) < STALE_LOCK_MS;
  for (;;) {
    makeFolder(mine);
    if (!listFolder(lock).some(({ name }) => join(lock, name) !== mine && isHeld(name))) break;
    rmdirSync(mine);
    pause(2 + Math.random() * 20);
  }
  try {
    return work();
  } finally {
    removePath(mine);
  }
}
