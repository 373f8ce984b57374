// The files of `memory/` as they travel, in an export or through a remote: known by their path from that folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shardStamps } from "../catalog/scan.ts";
import { decodeText, listFolder, pathInside, readPlainText, statOf } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { isId, isProjectId } from "../ids.ts";
import type { Memory } from "../memory.ts";
import { LIMITS, Refusal } from "../model.ts";
import {
  fileName,
  isAttachmentName,
  parseFileName,
  RECORD_BYTES,
  type RecordName,
  shardOf,
} from "../records/layout.ts";
import { parseRecord, type StoredRecord } from "../records/schema.ts";
import { type Owner, serializeRecord } from "../records/write.ts";

export interface MemoryFile extends RecordName {
  path: string;
  project: string;
  /** Set for an attachment, whose owner is its brief. */
  attachment?: string;
}

/** The folder of an owner's records. */
export const shardPath = ({ project, owner }: Owner) => `${project}/records/${shardOf(owner)}`;

export const pathOfRecord = (project: string, name: RecordName) =>
  `${shardPath({ project, owner: name.owner })}/${fileName(name)}`;

/** Nothing for a path that Debrief would never write. This is all that decides where a foreign file can land. */
export function parsePath(path: string): MemoryFile | undefined {
  const [project = "", part, folder = "", file = "", ...rest] = path.split("/");
  if (rest.length || !isProjectId(project)) return undefined;
  if (part === "attachments" && isId("b", folder) && isAttachmentName(file)) {
    return { path, project, owner: folder, id: folder, tombstone: false, attachment: file };
  }
  const name = parseFileName(file);
  if (!name || pathOfRecord(project, name) !== path) return undefined;
  return isProjectId(name.owner) && name.owner !== project ? undefined : { path, project, ...name };
}

export const byteLimit = (file: MemoryFile) => (file.attachment ? LIMITS.attachmentBytes : RECORD_BYTES);

export const localPath = (home: string, { path }: MemoryFile) =>
  pathInside(supportPaths(home).memory, ...path.split("/"));

export function recordIn(file: MemoryFile, bytes: Uint8Array): StoredRecord {
  const record = parseRecord(file, decodeText(bytes, "It"));
  if (file.id === file.owner && record.kind !== "brief") throw new Refusal("It is damaged: it holds no brief.");
  return record;
}

function attachmentsOf(home: string, project: string): string[] {
  const folder = join(supportPaths(home).memory, project, "attachments");
  const briefs = statOf(folder)?.isDirectory() ? listFolder(folder).filter((entry) => entry.isDirectory()) : [];
  return briefs.flatMap((brief) =>
    listFolder(join(folder, brief.name))
      .filter((entry) => entry.isFile() && !/\.\d+-\w+\.tmp$/.test(entry.name))
      .map(({ name }) => `${project}/attachments/${brief.name}/${name}`),
  );
}

/** The sound files of some folders of `memory/`. With `shards`, only the records in those. */
export function storedFiles(
  memory: Memory,
  projects: string[],
  { attachments, shards }: { attachments: boolean; shards?: string[] },
): MemoryFile[] {
  const sql = `SELECT ?1 || '/' || name FROM files WHERE shard = ?1
    AND name NOT IN (SELECT name FROM files INDEXED BY files_with_problems WHERE shard = ?1 AND problem IS NOT NULL)`;
  const records = memory.read((catalog) =>
    (shards ?? Object.keys(shardStamps(catalog, projects))).flatMap((shard) => catalog.column(sql, shard)),
  );
  const attached = attachments ? projects.flatMap((project) => attachmentsOf(memory.home, project)) : [];
  return [...records, ...attached].flatMap((path) => parsePath(path) ?? []);
}

/** What leaves this machine for a file. A record is masked again, since anything may have written it. Nothing if it is gone. */
export function outgoingBytes(home: string, file: MemoryFile): Buffer | undefined {
  if (file.tombstone) return Buffer.alloc(0);
  const path = localPath(home, file);
  if (!statOf(path)) return undefined;
  if (file.attachment) return readFileSync(path);
  return Buffer.from(serializeRecord(file, parseRecord(file, readPlainText(path, RECORD_BYTES))));
}
