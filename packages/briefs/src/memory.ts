import { join } from "node:path";
import { Catalog, IN_MEMORY, isBusy, isCorrupt, isUnwritable, removeCatalog } from "./catalog/database.ts";
import { IndexBehind, type RefreshOptions, refreshCatalog } from "./catalog/refresh.ts";
import { editedAmong, markEdited, type ReadFile } from "./catalog/scan.ts";
import { supportPaths } from "./disk/paths.ts";
import { Refusal, type StoreProblem } from "./model.ts";
import { takeInbox } from "./turn/inbox.ts";

export interface MemoryOptions extends Omit<RefreshOptions, "deep"> {
  /** The support folder. */
  home: string;
  /** The briefs whose turn is open on this machine. */
  working?: () => Iterable<string>;
  /** Stores what turns that have ended left for the next reader. */
  settle?: () => void;
}

const OPEN_ATTEMPTS = 20;

/** An open store. Every read first catches up with the files, so any number of processes can share them. */
export class Memory {
  readonly home: string;
  readonly #options: MemoryOptions;
  #catalog: Catalog | undefined;
  #reading = false;
  #edited: ReadFile[] = [];
  #working: Set<string> | undefined;
  readonly #derived = new Map<object, unknown>();
  #inboxProblems: StoreProblem[] = [];

  constructor(options: MemoryOptions) {
    this.home = options.home;
    this.#options = options;
  }

  /** The briefs whose turn is open. Asked for once in a read. */
  working(): Set<string> {
    this.#working ??= new Set(this.#options.working?.());
    return this.#working;
  }

  /** Every read begins with this. A report that is saved without a read must come after it too. */
  settle(): void {
    this.#options.settle?.();
  }

  get inboxProblems(): StoreProblem[] {
    return this.#inboxProblems;
  }

  /** Whether the disk refused the index, as of the last read. */
  get isDiskUnwritable(): boolean {
    return this.#catalog?.isInMemory ?? false;
  }

  /** Works something out at most once in a read. */
  once<T>(derive: (home: string, catalog: Catalog) => T): T {
    return this.read((catalog) => {
      if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this.home, catalog));
      return this.#derived.get(derive) as T;
    });
  }

  #open(path = supportPaths(this.home).catalog): Catalog {
    if (this.#catalog?.isDetached) this.close();
    for (let attempt = 1; !this.#catalog; attempt++) {
      const catalog = new Catalog(path);
      try {
        if (catalog.prepare(this.#options.hurried ? 1500 : 300_000)) this.#catalog = catalog;
        else removeCatalog(path);
      } catch (error) {
        // SQLite does not wait its turn when two processes both switch a new file to WAL.
        if (!isBusy(error) || this.#options.hurried || attempt === OPEN_ATTEMPTS) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 5);
      } finally {
        if (!this.#catalog) catalog.close();
      }
    }
    return this.#catalog;
  }

  #readOnce<T>(query: (catalog: Catalog) => T, deep: boolean): T {
    const catalog = this.#open();
    if (deep && catalog.column("PRAGMA quick_check(1)")[0] !== "ok")
      throw Object.assign(new Error("corrupt"), { errcode: 11 });
    this.settle();
    this.#working = undefined;
    this.#inboxProblems = takeInbox(this.home, () => this.working());
    refreshCatalog(this.home, catalog, { ...this.#options, deep });
    const answer = this.#ask(catalog, query);
    if (this.#edited.length === 0) return answer;
    markEdited(catalog, this.#edited);
    refreshCatalog(this.home, catalog, this.#options);
    return this.#ask(catalog, query);
  }

  #ask<T>(catalog: Catalog, query: (catalog: Catalog) => T): T {
    this.#edited = [];
    this.#derived.clear();
    this.#reading = true;
    try {
      return catalog.transaction("DEFERRED", () => query(catalog));
    } finally {
      this.#reading = false;
    }
  }

  /** A full or read-only disk is when memory most needs to be read and exported, so the catalog moves to RAM. */
  #readWithoutDisk<T>(query: (catalog: Catalog) => T, deep: boolean): T {
    this.close();
    this.#open(IN_MEMORY);
    try {
      return this.#readOnce(query, deep);
    } catch (error) {
      this.close();
      if (!(error instanceof IndexBehind)) throw error;
      throw new Refusal(`The index in ${this.home} cannot be written. Is the disk full or read-only? Nothing is lost.`);
    }
  }

  /** Inside a read: if a file of these briefs or tasks was edited in place, the read is done again with the edit. */
  verify(catalog: Catalog, owners: string[]): void {
    const sql = "SELECT shard, name, stamp FROM files WHERE owner IN (SELECT value FROM json_each(?))";
    this.#edited = this.#edited.concat(editedAmong(this.home, catalog.all<ReadFile>(sql, JSON.stringify(owners))));
  }

  /**
   * Runs a query on one consistent, current view; a read inside it shares that view. A corrupt catalog is rebuilt and
   * the query run again, so it must write no record.
   */
  read<T>(query: (catalog: Catalog) => T, { deep = false } = {}): T {
    if (this.#reading && this.#catalog) return query(this.#catalog);
    // A deep look also finds out whether the disk has recovered.
    if (deep && this.isDiskUnwritable) this.close();
    try {
      return this.#readOnce(query, deep);
    } catch (error) {
      if (isBusy(error)) throw new IndexBehind("Another Debrief process is updating the index. Try again in a moment.");
      // Whoever catches up will do so on the disk.
      if (error instanceof IndexBehind && this.#catalog?.isInMemory) this.close();
      if (isUnwritable(error)) return this.#readWithoutDisk(query, deep);
      if (!isCorrupt(error)) throw error;
      this.close();
      removeCatalog(supportPaths(this.home).catalog);
      return this.#readOnce(query, false);
    }
  }

  /** Asks the catalog without catching up first: for many small questions while files are being written. */
  peek<T>(query: (catalog: Catalog) => T): T {
    return this.#catalog && !this.#catalog.isDetached ? query(this.#catalog) : this.read(query);
  }

  /** Catches up with the files now, which also removes whatever a tombstone names. */
  refresh(options: { deep?: boolean } = {}): void {
    this.read(() => {}, options);
  }

  /**
   * Catches up after a deletion, then writes the catalog anew. SQLite zeroes a deleted row, but not the copies of it
   * that were left in other pages as the tables grew.
   */
  erase(): void {
    this.refresh();
    try {
      this.#catalog?.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
      if (!this.#catalog?.isInMemory) return;
    } catch {
      // It needs room for a second copy. Without that, a new catalog does as well.
    }
    this.close();
    removeCatalog(supportPaths(this.home).catalog);
  }

  close(): void {
    this.#catalog?.close();
    this.#catalog = undefined;
  }
}

export const openMemory = (options: MemoryOptions) => new Memory(options);

/** Every file that is left out, and why. It checks the whole store. */
export function storeProblems(memory: Memory): StoreProblem[] {
  const sql = "SELECT shard || '/' || name AS path, problem AS message FROM files WHERE problem IS NOT NULL";
  const damaged = memory.read((catalog) => catalog.all<StoreProblem>(sql), { deep: true });
  const root = supportPaths(memory.home).memory;
  return [...damaged.map(({ path, message }) => ({ path: join(root, path), message })), ...memory.inboxProblems];
}
