import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal, requestSync, SYNC_SCRIPT, supportPaths, syncsByItself, writeAtomically } from "@debrief/briefs";
import { shippedFile } from "./connection/setup.ts";

/** Automatic sync runs from the support folder, so that it works with the app closed or moved, and with no agent connected. */
export function installSyncScript(home: string): void {
  const shipped = shippedFile(join("dist", "bin", SYNC_SCRIPT));
  if (!shipped) throw new Refusal("This copy of Debrief cannot sync automatically. Install it again.");
  writeAtomically(join(supportPaths(home).bin, SYNC_SCRIPT), readFileSync(shipped));
}

export function syncAtStart(home: string): void {
  if (!syncsByItself(home)) return;
  installSyncScript(home);
  requestSync(home);
}
