import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkSize, listFolder, makeFolder, removePath, statOf, writeAtomically } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { isId, isProjectId, newId } from "../ids.ts";
import { maskSecrets } from "../secrets.ts";
import { requestSync } from "../sync/request.ts";
import { nextOrder } from "./clock.ts";
import { FORMAT, fileName, RECORD_BYTES, type RecordName, shardFolder, shardOf } from "./layout.ts";
import type { StoredRecord } from "./schema.ts";

/** Whose record it is, and in which project's folder it lies. */
export interface Owner {
  project: string;
  owner: string;
}

type Undated<R> = R extends StoredRecord ? Omit<R, "at" | "order"> & { at?: string } : never;
export type NewRecord = Undated<StoredRecord>;

export const recordPath = (home: string, project: string, name: RecordName) =>
  join(shardFolder(home, project, shardOf(name.owner)), fileName(name));

/** A record as it is stored. Every record passes through here, which makes it the one place where secrets are masked. */
export function serializeRecord(name: RecordName, record: StoredRecord): string {
  const json = (fields: object) =>
    JSON.stringify(
      { format: FORMAT, ...fields },
      (_, value) => (typeof value === "string" ? maskSecrets(value) : value),
      2,
    );
  if (name.id !== name.owner || record.kind !== "brief") return `${json(record)}\n`;
  const { text, ...head } = record;
  return `---\n${json(head)}\n---\n${maskSecrets(text)}\n`;
}

export function ringBell(home: string): void {
  const { state, bell } = supportPaths(home);
  try {
    makeFolder(state);
    // In place: some file systems write a truncated file out to the disk at once.
    writeFileSync(bell, String(Date.now()), { mode: 0o600, flag: statOf(bell) ? "r+" : "w" });
  } catch {
    // The change is stored, and must not be reported as failed.
  }
}

/** Stores what happened, just now or at `time`, as a new file, and returns its id. */
export function addRecord(
  home: string,
  { project, owner }: Owner,
  fields: NewRecord,
  id = newId("e"),
  time = Date.now(),
): string {
  const name = { owner, id, tombstone: false };
  const { kind, at = new Date(time).toISOString(), ...rest } = fields;
  const record = { kind, at, order: nextOrder(home, time), ...rest } as StoredRecord;
  const content = serializeRecord(name, record);
  checkSize(`With its ids and evidence, the ${kind}`, Buffer.byteLength(content), RECORD_BYTES);
  // A delivery is written while the user's prompt waits, and is not worth a wait for the disk.
  writeAtomically(recordPath(home, project, name), content, { flush: kind !== "delivery" });
  ringBell(home);
  if (kind !== "delivery") requestSync(home);
  return id;
}

/** Marks an owner, or one record or line of it, as deleted. The catalog's next refresh removes what is left of it. */
export function addTombstone(home: string, { project, owner }: Owner, id = owner): void {
  writeAtomically(recordPath(home, project, { owner, id, tombstone: true }), "", { flush: true });
  removePath(recordPath(home, project, { owner, id, tombstone: false }));
  ringBell(home);
  requestSync(home);
}

export const hasRecord = (home: string, { project, owner }: Owner, id: string) =>
  [false, true].some((tombstone) => statOf(recordPath(home, project, { owner, id, tombstone })));

export const projectFolders = (home: string) =>
  listFolder(supportPaths(home).memory)
    .filter((entry) => entry.isDirectory() && isProjectId(entry.name))
    .map((entry) => entry.name);

/** Finds a brief without the catalog. */
export function locateBrief(home: string, brief: string): Owner | "deleted" | undefined {
  if (!isId("b", brief)) return undefined;
  const projects = projectFolders(home);
  const shard = (project: string) => join(supportPaths(home).memory, project, "records", shardOf(brief));
  const holding = (tombstone: boolean) =>
    projects.find((project) => statOf(join(shard(project), fileName({ owner: brief, id: brief, tombstone }))));
  if (holding(true)) return "deleted";
  // An adopted brief has no file of the usual name.
  const project =
    holding(false) ?? projects.find((each) => listFolder(shard(each)).some(({ name }) => name.startsWith(brief)));
  return project ? { project, owner: brief } : undefined;
}
