// Finds what changed in `memory/` without reading it: records are only ever added or removed, and either moves the
// time of their shard's folder. So whatever wrote them, be it another process, sync or git, nothing has to tell us.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listFolder, removePath, statOf } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { parseFileName } from "../records/layout.ts";
import { projectFolders } from "../records/write.ts";
import type { Catalog } from "./database.ts";

const ABANDONED_MS = 60_000;

/** Empty while a second change could still fall in the same tick of the file system's clock. */
function folderStamp(path: string): string {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (!stat) return "";
  const tick = stat.ctimeMs % 1000 === 0 ? 2000 : 25;
  return Math.abs(Date.now() - stat.ctimeMs) < tick ? "" : `${stat.ino} ${stat.mtimeMs} ${stat.ctimeMs}`;
}

export function fileStamp(path: string): string {
  const stat = statOf(path);
  return `${stat?.size} ${stat?.ctimeMs}`;
}

export interface ReadFile {
  shard: string;
  name: string;
  stamp: string;
}

/** An edit in place does not move its folder's time, so it is looked for in the few files that an answer rests on. */
export const editedAmong = (home: string, files: ReadFile[]) =>
  files.filter(({ shard, name, stamp }) => fileStamp(join(supportPaths(home).memory, shard, name)) !== stamp);

/** Has the next refresh read these files again. */
export function markEdited(catalog: Catalog, files: ReadFile[]): void {
  if (files.length === 0) return;
  catalog.transaction("IMMEDIATE", () => {
    for (const { shard, name } of files) {
      catalog.run("UPDATE files SET stamp = '' WHERE shard = ? AND name = ?", shard, name);
      catalog.run("UPDATE shards SET stamp = '' WHERE shard = ?", shard);
    }
  });
}

export interface Shard {
  /** Its path from `memory/`. */
  shard: string;
  project: string;
  /** Null once the folder is gone. */
  stamp: string | null;
}

export function changedShards(home: string, catalog: Catalog, deep: boolean): Shard[] {
  const { memory } = supportPaths(home);
  const known = new Map(catalog.all<Shard>("SELECT shard, stamp FROM shards").map((row) => [row.shard, row.stamp]));
  const changed: Shard[] = [];
  for (const project of projectFolders(home)) {
    const records = join(memory, project, "records");
    for (const folder of statOf(records)?.isDirectory() ? listFolder(records) : []) {
      if (!folder.isDirectory()) continue;
      const shard = `${project}/records/${folder.name}`;
      const stamp = folderStamp(`${records}/${folder.name}`);
      if (deep || !stamp || known.get(shard) !== stamp) changed.push({ shard, project, stamp });
      known.delete(shard);
    }
  }
  return [...changed, ...Array.from(known.keys(), (shard) => ({ shard, project: "", stamp: null }))];
}

/** The names to read and to drop. A `deep` look also finds files that were edited in place. */
export function compareShard(home: string, catalog: Catalog, { shard, stamp }: Shard, deep: boolean) {
  const folder = join(supportPaths(home).memory, shard);
  const dropped = new Set(catalog.column("SELECT name FROM files WHERE shard = ?", shard));
  const marked = new Set(catalog.column("SELECT name FROM files WHERE shard = ? AND stamp = ''", shard));
  const isEdited = (name: string) =>
    !catalog.get(
      "SELECT 1 FROM files WHERE shard = ? AND name = ? AND stamp = ?",
      shard,
      name,
      fileStamp(join(folder, name)),
    );
  const added: string[] = [];
  for (const { name } of stamp === null ? [] : listFolder(folder)) {
    if (dropped.has(name) && !marked.has(name) && !(deep && isEdited(name))) dropped.delete(name);
    else if (parseFileName(name)) added.push(name);
    else if (name.endsWith(".tmp") && Date.now() - (statOf(join(folder, name))?.mtimeMs ?? 0) > ABANDONED_MS) {
      removePath(join(folder, name));
    }
  }
  return { added, dropped: [...dropped] };
}

/** For each shard of some projects, a stamp that changes with its sound records. An empty one vouches for nothing. */
export function shardStamps(catalog: Catalog, projects: string[]): Record<string, string> {
  // A damaged file can be repaired in place.
  const sql = `SELECT shard, iif(shard IN (SELECT shard FROM files WHERE problem IS NOT NULL), '', stamp) AS stamp
    FROM shards WHERE shard > ?1 || '/' AND shard < ?1 || '0'`;
  const rows = projects.flatMap((project) => catalog.all<Record<"shard" | "stamp", string>>(sql, project));
  return Object.fromEntries(rows.map(({ shard, stamp }) => [shard, stamp]));
}
