// Where a record lives. Its owner (a brief, a task or a project) leads its name and picks its shard, so all that
// concerns one owner lies together, and a change is found by looking at one small folder.
import { pathInside } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { ID_BODY, PROJECT_ID } from "../ids.ts";

export const FORMAT = 1;
export const RECORD_BYTES = 16 * 1024 * 1024;
export const LAST_ORDER = 2 ** 52;

export interface RecordName {
  owner: string;
  /** The record's own id or, in a tombstone, the id of what is gone. Equal to `owner` for the owner itself. */
  id: string;
  tombstone: boolean;
}

const NAME = new RegExp(
  `^([bt]-${ID_BODY}|${PROJECT_ID})(?:\\.([re]-${ID_BODY})(-(?:[do]\\d+|[sw]))?)?\\.(md|json|deleted)$`,
);

export function parseFileName(file: string): RecordName | undefined {
  const [, owner, entry, line = "", ending] = NAME.exec(file) ?? [];
  if (!owner) return undefined;
  const name = { owner, id: entry ? entry + line : owner, tombstone: ending === "deleted" };
  const fits = name.tombstone || (!line && (entry || owner.startsWith("b-")));
  return fits && fileName(name) === file ? name : undefined;
}

export function fileName({ owner, id, tombstone }: RecordName): string {
  if (id === owner) return `${owner}.${tombstone ? "deleted" : "md"}`;
  return `${owner}.${id}.${tombstone ? "deleted" : "json"}`;
}

export const shardOf = (owner: string) => owner.slice(-1);

export const shardFolder = (home: string, project: string, shard: string) =>
  pathInside(supportPaths(home).memory, project, "records", shard);

export const attachmentFolder = (home: string, project: string, brief: string) =>
  pathInside(supportPaths(home).memory, project, "attachments", brief);

/** A name that is one harmless step of a path on every system, and safe between quotes in a prompt. */
export const isAttachmentName = (name: string) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,119}$/u.test(name);
