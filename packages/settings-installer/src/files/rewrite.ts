import { existsSync } from "node:fs";
import type { Change } from "../model.ts";
import { withLocks } from "./lock.ts";
import { targetOf } from "./read.ts";
import { assertWritable, clearStaged, Overtaken, writeChanges } from "./write.ts";

const ATTEMPTS = 5;

interface Rewrite<Plan> {
  /** Every file that a plan may change. */
  paths: string[];
  /** Reads the files and decides. It runs again inside the locks, so that an agent's own write is never lost. */
  plan(): Plan;
  /** Records what is about to happen, for whoever runs next if this process is killed. */
  announce(plan: Plan): void;
}

export async function rewrite<Plan extends { changes: Change[] }>(
  stateFolder: string,
  { paths, plan, announce }: Rewrite<Plan>,
): Promise<Plan> {
  const lockable = (path: string) => [path, targetOf(path)];
  // Only the paths outlive the draft, since its texts can be huge.
  function drafted() {
    const draft = plan();
    const changing = draft.changes.map(({ path }) => path);
    changing.forEach(assertWritable);
    announce(draft);
    return changing;
  }
  for (let attempt = 1; ; attempt++) {
    const changing = drafted();
    // A file that needs no change may well be in a read-only folder, where it cannot be locked.
    const held = paths.flatMap(lockable).filter((path) => existsSync(`${path}.lock`));
    try {
      return await withLocks([...changing.flatMap(lockable), ...held], () => {
        paths.forEach(clearStaged);
        const final = plan();
        const unlocked = final.changes.find(({ path }) => !changing.includes(path));
        if (unlocked) throw new Overtaken(unlocked.path, "Another program keeps rewriting the file.");
        announce(final);
        writeChanges(stateFolder, final.changes);
        return final;
      });
    } catch (error) {
      if (!(error instanceof Overtaken) || attempt === ATTEMPTS) throw error;
    }
  }
}
