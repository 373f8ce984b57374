import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { withLocks } from "./files/lock.ts";
import { readConfig } from "./files/read.ts";
import { replaceFile } from "./files/write.ts";
import { AGENT_IDS } from "./model.ts";
import { onFile } from "./refusal.ts";

const knownConnection = z.object({
  agent: z.enum(AGENT_IDS),
  relocated: z.string().optional(),
  project: z.string().optional(),
  files: z.array(z.string()),
  /** Set from before the first file changes until after the last: whether it was being switched on or off. */
  unfinished: z.enum(["on", "off"]).optional(),
});

const ledgerSchema = z.object({
  connections: z.array(knownConnection),
  receipts: z.record(z.string(), z.record(z.string(), z.string().nullable())),
  /** Folders that connect made. */
  folders: z.array(z.string()),
});

/** This machine's record of where it is connected and what that added. */
export type Ledger = z.infer<typeof ledgerSchema>;
export type KnownConnection = z.infer<typeof knownConnection>;

const ledgerPath = (stateFolder: string) => join(stateFolder, "connections.json");

export function readLedger(stateFolder: string): Ledger {
  const text = readConfig(ledgerPath(stateFolder));
  try {
    return ledgerSchema.parse(JSON.parse(text ?? ""));
  } catch {
    // Our entries can be recognised without it, so a damaged ledger must not make them unremovable.
    return { connections: [], receipts: {}, folders: [] };
  }
}

export function writeLedger(stateFolder: string, ledger: Ledger): void {
  const text = `${JSON.stringify(ledger, null, 2)}\n`;
  if (readConfig(ledgerPath(stateFolder)) !== text) replaceFile(ledgerPath(stateFolder), text);
}

/** One Debrief process at a time changes agents' files. */
export function exclusively<T>(stateFolder: string, action: () => Promise<T>): Promise<T> {
  onFile(stateFolder, () => mkdirSync(stateFolder, { recursive: true, mode: 0o700 }));
  return withLocks([ledgerPath(stateFolder)], action);
}
