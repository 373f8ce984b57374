import { setTimeout } from "node:timers/promises";
import { IndexBehind, Refusal } from "@debrief/briefs";

/** Agents' clients give up on a call after a minute. */
const PATIENCE_MS = 45_000;
const BUILDS = 3;

/** Gives a function that does some work, and does it again once the index has caught up if it was far behind. */
export function whenIndexed(buildIndex: () => Promise<unknown>): <T>(work: () => T) => Promise<T> {
  let building: Promise<unknown> | undefined;
  return async (work) => {
    const deadline = Date.now() + PATIENCE_MS;
    for (let builds = 0; ; builds++) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof IndexBehind) || builds === BUILDS) throw error;
      }
      building ??= buildIndex().finally(() => {
        building = undefined;
      });
      const isLate = await Promise.race([
        building.then(() => false),
        setTimeout(deadline - Date.now(), true, { ref: false }),
      ]);
      if (isLate)
        throw new Refusal("Debrief is rebuilding its index, so this call did nothing. Repeat it in a minute.");
    }
  };
}
