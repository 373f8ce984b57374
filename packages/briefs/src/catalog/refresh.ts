import { join } from "node:path";
import { errorCode, readPlainText, statOf } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { Refusal } from "../model.ts";
import { witnessOrder } from "../records/clock.ts";
import { parseFileName, RECORD_BYTES, type RecordName } from "../records/layout.ts";
import { parseRecord, type StoredRecord } from "../records/schema.ts";
import { serializeRecord } from "../records/write.ts";
import { findSecrets } from "../secrets.ts";
import type { Catalog } from "./database.ts";
import { rederive } from "./derive.ts";
import { purgeOwner } from "./purge.ts";
import { changedShards, compareShard, editedAmong, fileStamp, markEdited, type ReadFile, type Shard } from "./scan.ts";

/** From this many files on, catching up takes long enough to show. */
const MANY_FILES = 1000;
/** Or from this many bytes on. */
const MANY_BYTES = 3 * 1024 * 1024;

/** Bringing the index up to date would take long, or another process is at it. */
export class IndexBehind extends Refusal {}

export interface RefreshOptions {
  /** Also check every file for an edit in place. This looks at the whole store. */
  deep?: boolean;
  /** Refuse rather than read many files. */
  hurried?: boolean;
  /** Refuse a few large ones too. Only for a reader that then has another process catch up. */
  frugal?: boolean;
  /** Told how far a long refresh has come, from 0 to 1. */
  onProgress?: (share: number) => void;
}

function readRecord(path: string, name: RecordName): { record?: StoredRecord; problem?: string } {
  try {
    if (name.tombstone) return {};
    const content = readPlainText(path, RECORD_BYTES);
    const record = parseRecord(name, content);
    // A person or an agent may have written the file, and not Debrief.
    return { record: findSecrets(content).length ? parseRecord(name, serializeRecord(name, record)) : record };
  } catch (error) {
    return {
      problem: errorCode(error) === "ELOOP" ? "It is a link, and Debrief follows none." : (error as Error).message,
    };
  }
}

function progressMeter(onProgress?: (share: number) => void) {
  let done = 0;
  let shown = -1;
  return (share: number) => {
    done += share;
    const percent = Math.min(99, Math.floor(done * 100));
    if (percent > shown) onProgress?.(percent / 100);
    shown = percent;
  };
}

/** Returns whether any content was removed. */
function takeChanges(
  home: string,
  catalog: Catalog,
  shards: Shard[],
  { deep = false, hurried, frugal, onProgress }: RefreshOptions,
): boolean {
  let [total, bytes] = [0, 0];
  const isMuch = () => total > MANY_FILES || bytes > MANY_BYTES;
  const changes = shards.map((shard) => {
    const change = compareShard(home, catalog, shard, deep);
    total += change.added.length;
    for (const file of isMuch() ? [] : change.added)
      bytes += statOf(join(supportPaths(home).memory, shard.shard, file))?.size ?? 0;
    if ((hurried && total > MANY_FILES) || (frugal && isMuch()))
      throw new IndexBehind("The index is being rebuilt. Run `debrief tasks` to finish that.");
    return { ...shard, ...change };
  });
  const show = isMuch() ? onProgress : undefined;
  const advance = progressMeter(show);

  const owners = new Set<string>();
  let highestOrder = 0;
  let removed = false;
  for (const { shard, project, stamp, added, dropped } of changes) {
    for (const name of dropped) {
      for (const owner of catalog.column("DELETE FROM files WHERE shard = ? AND name = ? RETURNING owner", shard, name))
        owners.add(owner);
      removed = true;
    }
    for (const file of added) {
      const name = parseFileName(file) as RecordName;
      const path = join(supportPaths(home).memory, shard, file);
      const seen = fileStamp(path);
      const { record, problem = null } = readRecord(path, name);
      const place = [shard, file, project, name.owner, name.id, Number(name.tombstone)];
      catalog.run(
        "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ...place,
        seen,
        problem,
        record ? JSON.stringify(record) : null,
      );
      owners.add(name.owner);
      highestOrder = Math.max(highestOrder, record?.order ?? 0);
      advance(0.4 / total);
    }
    if (stamp === null) catalog.run("DELETE FROM shards WHERE shard = ?", shard);
    else catalog.run("INSERT OR REPLACE INTO shards VALUES (?, ?)", shard, stamp);
  }

  try {
    witnessOrder(home, highestOrder);
  } catch (error) {
    if (!catalog.isInMemory) throw error;
  }
  for (const owner of owners) removed = purgeOwner(home, catalog, owner) || removed;
  rederive(catalog, owners, (share) => advance(share * 0.6));
  show?.(1);
  return removed;
}

/** Brings the catalog up to date with the files. */
export function refreshCatalog(home: string, catalog: Catalog, options: RefreshOptions): void {
  // A file may have been repaired, or have been caught while git was still writing it.
  const unread = catalog.all<ReadFile>("SELECT shard, name, stamp FROM files WHERE problem IS NOT NULL LIMIT 200");
  markEdited(catalog, editedAmong(home, unread));
  const look = () => changedShards(home, catalog, options.deep ?? false);
  if (look().length === 0) return;
  // Another process may have done the work while this one waited for the lock.
  const removed = catalog.transaction("IMMEDIATE", () => takeChanges(home, catalog, look(), options));
  // The write-ahead log still holds the old pages.
  if (removed) catalog.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}
