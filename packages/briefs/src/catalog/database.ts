import { dirname } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { errorCode, makeFolder, removePath, statOf } from "../disk/files.ts";
import { digest } from "../ids.ts";
import { SEARCH_SCHEMA } from "../search/documents.ts";

const SCHEMA = `
  CREATE TABLE shards (shard TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE files (
    shard TEXT NOT NULL, name TEXT NOT NULL, project TEXT NOT NULL, owner TEXT NOT NULL, id TEXT NOT NULL,
    tombstone INTEGER NOT NULL, stamp TEXT NOT NULL, problem TEXT, record TEXT, UNIQUE (shard, name));
  CREATE INDEX files_by_owner ON files (owner);
  CREATE INDEX files_to_reread ON files (shard) WHERE stamp = '';
  CREATE INDEX files_with_problems ON files (shard) WHERE problem IS NOT NULL;
  CREATE INDEX tombstones ON files (owner, id) WHERE tombstone;
  -- "filed" is the task that a brief names; "task" is where that leads after merges. "row" is stable, for search.
  -- A task with no brief has a row under its own id, so that its lines are found.
  CREATE TABLE briefs (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, filed TEXT NOT NULL, task TEXT, project TEXT);
  CREATE INDEX briefs_by_filed ON briefs (filed);
  CREATE TABLE task_ids (id TEXT PRIMARY KEY, task TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX task_ids_by_task ON task_ids (task);
  CREATE TABLE tasks (
    id TEXT PRIMARY KEY, project TEXT NOT NULL, title TEXT NOT NULL, state TEXT NOT NULL, gist TEXT NOT NULL,
    branch TEXT, updated TEXT NOT NULL, lastReport TEXT) WITHOUT ROWID;
  CREATE INDEX tasks_by_time ON tasks (updated, state, project);
  CREATE INDEX tasks_by_project ON tasks (project, state, updated);
  CREATE INDEX tasks_by_branch ON tasks (branch, updated);
  ${SEARCH_SCHEMA}
`;

/** Any change to the schema gives a new version, and so a rebuild. */
const schemaVersion = () => Number.parseInt(digest(SCHEMA).slice(0, 7), 16);

const sqliteCode = (error: unknown) => ((error as { errcode?: number }).errcode ?? 0) & 0xff;
export const isCorrupt = (error: unknown) => [11, 26].includes(sqliteCode(error));
export const isBusy = (error: unknown) => sqliteCode(error) === 5;

/** The disk is full, read-only or failing. */
export const isUnwritable = (error: unknown) =>
  [8, 10, 13, 14].includes(sqliteCode(error)) || ["EROFS", "ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "");

export const IN_MEMORY = ":memory:";

export function removeCatalog(path: string): void {
  for (const ending of ["-wal", "-shm", ""]) removePath(path + ending);
}

/** Node 22 and some Electrons would call it experimental on the stderr of every command. */
function loadSqlite() {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule("node:sqlite");
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** The SQLite cache of `memory/`. It holds nothing that cannot be read from the files again. */
export class Catalog {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #path: string;
  #inode: number | undefined;

  constructor(path: string) {
    if (path !== IN_MEMORY) makeFolder(dirname(path));
    this.#path = path;
    this.#database = new (loadSqlite().DatabaseSync)(path);
  }

  /** Creates the tables if need be. False if they are those of another version. */
  prepare(waitMs: number): boolean {
    this.#inode = statOf(this.#path)?.ino;
    this.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON`);
    const version = () => this.get<{ user_version: number }>("PRAGMA user_version")?.user_version;
    if (version() === 0) {
      // A deletion writes every page anew, which is quicker with large ones.
      this.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
      this.transaction("IMMEDIATE", () => {
        if (version() === 0) this.exec(`${SCHEMA}; PRAGMA user_version = ${schemaVersion()}`);
      });
    }
    return version() === schemaVersion();
  }

  get isInMemory(): boolean {
    return this.#path === IN_MEMORY;
  }

  /** Whether its file was deleted or replaced while it was open. */
  get isDetached(): boolean {
    return statOf(this.#path)?.ino !== this.#inode;
  }

  #statement(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  run(sql: string, ...values: SQLInputValue[]): void {
    this.#statement(sql).run(...values);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  /** The first column of every row. */
  column<Value = string>(sql: string, ...values: SQLInputValue[]): Value[] {
    const statement = this.#statement(sql);
    statement.setReturnArrays(true);
    return (statement.all(...values) as unknown as [Value][]).map(([value]) => value);
  }

  transaction<T>(mode: "DEFERRED" | "IMMEDIATE", work: () => T): T {
    this.exec(`BEGIN ${mode}`);
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      if (this.#database.isTransaction) this.exec("ROLLBACK");
    }
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close();
  }
}
