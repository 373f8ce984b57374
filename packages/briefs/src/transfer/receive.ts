// Takes files from elsewhere into `memory/`. They are data and nothing more: each is parsed, masked and written anew,
// none replaces what is here, and a tombstone on either side wins.
import { storeAttachments } from "../attachments.ts";
import { entriesOf } from "../catalog/rows.ts";
import { checkSize, readPlainText, statOf, writeAtomically } from "../disk/files.ts";
import { isId } from "../ids.ts";
import { partTasks } from "../linking.ts";
import type { Memory } from "../memory.ts";
import { Refusal, type StoreProblem } from "../model.ts";
import { withoutDeleted } from "../records/entries.ts";
import { RECORD_BYTES } from "../records/layout.ts";
import { parseRecord, type StoredRecord } from "../records/schema.ts";
import { ringBell, serializeRecord } from "../records/write.ts";
import { localPath, type MemoryFile, recordIn, shardPath } from "./files.ts";

/** A file's bytes, or why they were not read. */
export type Content = [MemoryFile, Uint8Array | Refusal];

export interface Source {
  files: MemoryFile[];
  read(files: MemoryFile[]): AsyncIterable<Content> | Iterable<Content>;
  /** Why a file must stay out, if it must. */
  objection?(file: MemoryFile, record?: StoredRecord): string | undefined;
  /** Paths to read even if they are here already. */
  recheck?: Set<string>;
}

export interface Received {
  added: number;
  skipped: StoreProblem[];
  /** The source's files that hold deleted text or are damaged. What is here, or nothing, should take their place. */
  outdated: MemoryFile[];
}

function tombstonesIn(memory: Memory): Map<string, Set<string>> {
  const rows = memory.read((catalog) => catalog.all<MemoryFile>("SELECT owner, id FROM files WHERE tombstone"));
  const byOwner = Map.groupBy(rows, ({ owner }) => owner);
  return new Map(Array.from(byOwner, ([owner, own]) => [owner, new Set(own.map(({ id }) => id))]));
}

/** The records that are here, in the shards of some files. */
function pathsBeside(memory: Memory, files: MemoryFile[]): Set<string> {
  // Nothing is flushed, as the source keeps its copy. So a power cut can leave an empty file, which counts as missing.
  const sql = `SELECT ?1 || '/' || name FROM files WHERE shard = ?1 AND name NOT IN (
    SELECT name FROM files INDEXED BY files_with_problems WHERE shard = ?1 AND problem IS NOT NULL
    AND NOT tombstone AND stamp LIKE '0 %')`;
  const shards = new Set(files.flatMap((file) => (file.attachment ? [] : shardPath(file))));
  return new Set(memory.read((catalog) => [...shards].flatMap((shard) => catalog.column(sql, shard))));
}

/** Two machines that import one undated line make the same record at different times. */
function isTwin(file: MemoryFile, path: string, record: StoredRecord): boolean {
  const own = parseRecord(file, readPlainText(path, RECORD_BYTES));
  return (
    own.order !== record.order && JSON.stringify({ ...record, at: own.at, order: own.order }) === JSON.stringify(own)
  );
}

export async function receive(memory: Memory, source: Source, onProgress?: (share: number) => void): Promise<Received> {
  const { home } = memory;
  const result: Received = { added: 0, skipped: [], outdated: [] };
  const deleted = tombstonesIn(memory);
  const here = pathsBeside(memory, source.files);
  const isHere = (file: MemoryFile) =>
    file.attachment ? Boolean(statOf(localPath(home, file))?.size) : here.has(file.path);
  let replaced = false;
  let erasing = false;
  let regrouped = false;

  function admit(file: MemoryFile, record?: StoredRecord): void {
    const objection = source.objection?.(file, record);
    if (objection) throw new Refusal(objection);
  }

  function write(file: MemoryFile, content: string): void {
    checkSize("It", Buffer.byteLength(content), RECORD_BYTES);
    const path = localPath(home, file);
    replaced ||= statOf(path) !== undefined;
    writeAtomically(path, content);
    result.added++;
  }

  /** One bad file never holds up the others. A failing disk does. */
  function attempt(file: MemoryFile, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
      result.skipped.push({ path: file.path, message: error.message });
      if (here.has(file.path)) result.outdated.push(file);
    }
  }

  function take(file: MemoryFile, bytes: Content[1]): void {
    if (bytes instanceof Refusal) throw bytes;
    if (file.attachment) {
      admit(file);
      if (bytes.length || !statOf(localPath(home, file))) result.added++;
      storeAttachments(home, file, [{ name: file.attachment, bytes }]);
      return;
    }
    const record = recordIn(file, bytes);
    const kept = withoutDeleted({ ...file, record }, deleted.get(file.owner) ?? new Set());
    if (kept !== record) result.outdated.push(file);
    if (!kept || (isHere(file) && !(statOf(localPath(home, file)) && isTwin(file, localPath(home, file), kept))))
      return;
    admit(file, kept);
    write(file, serializeRecord(file, kept));
    regrouped ||= ["link", "merge", "move"].includes(kept.kind);
  }

  // Tombstones come first, so that deleted text never reaches the disk.
  for (const file of source.files.filter((file) => file.tombstone && !isHere(file))) {
    attempt(file, () => {
      admit(file);
      const wasHere = memory.peek((catalog) => entriesOf(catalog, file.owner).length > 0);
      write(file, "");
      // A whole report is only ever removed as a draft that a later one replaced.
      erasing ||= wasHere && !isId("r", file.id);
      deleted.set(file.owner, (deleted.get(file.owner) ?? new Set<string>()).add(file.id));
    });
  }
  const wanted = source.files.filter((file) => {
    const gone = deleted.get(file.owner);
    if (file.tombstone) return false;
    if (gone?.has(file.owner) || gone?.has(file.id)) result.outdated.push(file);
    else return !isHere(file) || (!file.attachment && (gone || source.recheck?.has(file.path)));
    return false;
  });

  let done = 0;
  for await (const [file, bytes] of source.read(wanted)) {
    attempt(file, () => take(file, bytes));
    onProgress?.(++done / wanted.length);
  }
  if (result.added) ringBell(home);
  memory.refresh({ deep: replaced });
  // Another machine may have joined two tasks before it heard that their projects were unlinked.
  if (regrouped) partTasks(memory);
  if (erasing) memory.erase();
  return result;
}
