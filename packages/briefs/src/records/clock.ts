// Records are sorted by `order`, a hybrid logical clock: the time, but never less than any order seen on this machine.
// So an edit comes after everything that its author could see, however wrong a machine's clock is.
import { readJson, writeJson } from "../disk/files.ts";
import { statePath } from "../disk/paths.ts";
import { LAST_ORDER } from "./layout.ts";

const highestSeen = (home: string) => Number(readJson(statePath(home, "clock.json"))) || 0;

export function witnessOrder(home: string, order: number): void {
  // An absurd order must not use up the room that later records need.
  const bounded = Math.min(order, LAST_ORDER / 2);
  if (bounded > highestSeen(home)) writeJson(statePath(home, "clock.json"), bounded);
}

let lastGiven = 0;

export function nextOrder(home: string, now = Date.now()): number {
  const seen = highestSeen(home);
  lastGiven = Math.max(Math.floor(now), lastGiven + 1);
  if (seen < lastGiven) return lastGiven;
  writeJson(statePath(home, "clock.json"), seen + 1);
  return seen + 1;
}
