import { join } from "node:path";
import { removePath, writeAtomically } from "../disk/files.ts";
import { supportPaths } from "../disk/paths.ts";
import { isId } from "../ids.ts";
import { withoutDeleted } from "../records/entries.ts";
import { attachmentFolder } from "../records/layout.ts";
import { projectFolders, serializeRecord } from "../records/write.ts";
import { removeInbox } from "../turn/inbox.ts";
import { removeReceipts } from "../turn/receipts.ts";
import type { Catalog } from "./database.ts";
import { tombstonesOf } from "./rows.ts";
import { fileStamp } from "./scan.ts";

interface FileRow {
  rowid: number;
  shard: string;
  name: string;
  project: string;
  id: string;
  record: string | null;
}

/** One file that cannot be changed must not hide the others. Its content leaves the catalog all the same. */
function faultOf(work: () => void): string | null {
  try {
    work();
    return null;
  } catch (error) {
    return `It holds deleted text, which could not be removed: ${(error as Error).message}`;
  }
}

/** Applies an owner's tombstones to the disk and the catalog. Returns whether it has any. */
export function purgeOwner(home: string, catalog: Catalog, owner: string): boolean {
  const deleted = tombstonesOf(catalog, owner);
  if (deleted.size === 0) return false;

  const rows = catalog.all<FileRow>(
    "SELECT rowid, shard, name, project, id, record FROM files WHERE owner = ? AND NOT tombstone",
    owner,
  );
  for (const { rowid, shard, name, project, id, record: json } of rows) {
    const record = json && JSON.parse(json);
    const kept = record ? withoutDeleted({ project, owner, id, record }, deleted) : undefined;
    if (record ? kept === record : !deleted.has(owner) && !deleted.has(id)) continue;
    const path = join(supportPaths(home).memory, shard, name);
    const problem = faultOf(() =>
      kept
        ? writeAtomically(path, serializeRecord({ owner, id, tombstone: false }, kept), { flush: true })
        : removePath(path),
    );
    if (!kept && !problem) catalog.run("DELETE FROM files WHERE rowid = ?", rowid);
    else {
      const values = [kept ? JSON.stringify(kept) : null, problem, problem ? "" : fileStamp(path), rowid];
      catalog.run("UPDATE files SET record = ?, problem = ?, stamp = ? WHERE rowid = ?", ...values);
    }
  }

  if (isId("b", owner) && deleted.has(owner)) {
    const problem = faultOf(() => {
      removeInbox(home, owner);
      removeReceipts(home, owner);
      for (const project of projectFolders(home)) removePath(attachmentFolder(home, project, owner));
    });
    if (problem) catalog.run("UPDATE files SET problem = ?, stamp = '' WHERE owner = ? AND id = owner", problem, owner);
  }
  return true;
}
