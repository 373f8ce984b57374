import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname, sep } from "node:path";
import { targetOf } from "./files/read.ts";
import { rewrite } from "./files/rewrite.ts";
import { assertWritable } from "./files/write.ts";
import { exclusively, type KnownConnection, type Ledger, readLedger, writeLedger } from "./ledger.ts";
import type { Change, Connection } from "./model.ts";
import { filesOf, type Plan, planConnection } from "./plan.ts";
import { ifPossible, onFile } from "./refusal.ts";

export const isSameConnection = (known: KnownConnection, { agent, place }: Connection) =>
  known.agent === agent.id && known.relocated === place.relocated && known.project === place.project;

/** The changes that `setConnected` would make, or its refusal. */
export function previewConnection(stateFolder: string, connection: Connection, on: boolean): Change[] {
  const { changes } = planConnection(connection, on, readLedger(stateFolder));
  for (const { path } of changes) assertWritable(path);
  return changes;
}

/**
 * Connects or disconnects, in all of the agent's files or in none.
 * If the process is killed between two files, the ledger says `unfinished`, and calling this again completes the job.
 */
export function setConnected(stateFolder: string, connection: Connection, on: boolean): Promise<Change[]> {
  return exclusively(stateFolder, async () => {
    const start = readLedger(stateFolder);
    const { agent, place } = connection;
    const files = filesOf(connection);
    const record = { agent: agent.id, relocated: place.relocated, project: place.project, files };
    const others = start.connections.filter((known) => !isSameConnection(known, connection));
    const folders = new Set(start.folders);
    const settle = (ledger: Ledger) =>
      ifPossible(() => writeLedger(stateFolder, tidy({ ...ledger, folders: [...folders] })));

    function announce({ changes, receipts }: Plan) {
      const missing = changes.flatMap(({ path }) => missingFolders(dirname(targetOf(path))));
      for (const folder of missing) folders.add(folder);
      // Until the end, a receipt must fit its file both before and after the change.
      const both = Object.entries(receipts).map(([path, receipt]) => [path, { ...start.receipts[path], ...receipt }]);
      writeLedger(stateFolder, {
        connections: [...others, { ...record, unfinished: on ? "on" : "off" }],
        receipts: { ...start.receipts, ...(on && Object.fromEntries(both)) },
        folders: [...folders],
      });
      for (const folder of missing) onFile(folder, () => mkdirSync(folder, { recursive: true }));
    }

    const plan = () => planConnection(connection, on, start);
    const done = await rewrite(stateFolder, { paths: files, plan, announce }).catch((error) => {
      settle(start);
      throw error;
    });
    settle({
      ...start,
      connections: on ? [...others, record] : others,
      receipts: { ...start.receipts, ...done.receipts },
    });
    return done.changes;
  });
}

const missingFolders = (folder: string): string[] =>
  existsSync(folder) || dirname(folder) === folder ? [] : [...missingFolders(dirname(folder)), folder];

/** Removes the folders that we made and that are empty again, and forgets what no connection uses. */
function tidy({ connections, receipts, folders }: Ledger): Ledger {
  for (const folder of folders.toSorted().reverse()) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  const used = connections.flatMap(({ files }) => files);
  return {
    connections,
    receipts: Object.fromEntries(Object.entries(receipts).filter(([path]) => used.includes(path))),
    folders: folders.filter((folder) => used.some((path) => targetOf(path).startsWith(folder + sep))),
  };
}
