import { setTimeout as pause } from "node:timers/promises";
import { removePath, statOf } from "../disk/files.ts";
import type { Memory } from "../memory.ts";
import { listChoices } from "./remotes.ts";
import { requestPaths, requestSync } from "./request.ts";
import { syncRemote } from "./sync.ts";

/** Lets the turn that asked end first, and a burst of saves go as one commit. */
const SETTLE_MS = 1500;

/** The work of the process that `requestSync` starts. */
export async function syncWhileWanted(memory: Memory): Promise<void> {
  const { wanted, runner } = requestPaths(memory.home);
  do {
    await pause(SETTLE_MS);
    removePath(wanted);
    for (const { url, automatic } of listChoices(memory.home)) {
      // A failure is kept with the remote, where Settings shows it.
      if (automatic) await syncRemote(memory, url).catch(() => {});
    }
  } while (statOf(wanted));
  removePath(runner);
  // A writer may have left word just now, counting on this process.
  if (statOf(wanted)) requestSync(memory.home);
}
