import { deriveBrief } from "../notes/brief.ts";
import { deriveTask, type TaskEntries } from "../notes/task.ts";
import { type Entry, inOrder } from "../records/entries.ts";
import type { Catalog } from "./database.ts";

export function entriesOf(catalog: Catalog, owner: string): Entry[] {
  const rows = catalog.all<Entry<string>>(
    "SELECT project, owner, id, record FROM files WHERE owner = ? AND record IS NOT NULL",
    owner,
  );
  return inOrder(rows.map((row) => ({ ...row, record: JSON.parse(row.record) })));
}

export const tombstonesOf = (catalog: Catalog, owner: string) =>
  new Set(catalog.column("SELECT id FROM files WHERE owner = ? AND tombstone", owner));

/** Where a task's id leads after merges. */
export const currentTaskId = (catalog: Catalog, id: string) =>
  catalog.column("SELECT task FROM task_ids WHERE id = ?", id)[0];

/** A task's own id, and those of the tasks that were merged into it. */
export const idsOfTask = (catalog: Catalog, task: string) =>
  catalog.column("SELECT id FROM task_ids WHERE task = ?", task);

export function taskEntries(catalog: Catalog, task: string, ids = idsOfTask(catalog, task)): TaskEntries {
  const briefs = ids.flatMap((id) => catalog.column("SELECT id FROM briefs WHERE filed = ?", id));
  return {
    id: task,
    edits: inOrder(ids.flatMap((id) => entriesOf(catalog, id))),
    briefs: briefs.flatMap((id) => deriveBrief(entriesOf(catalog, id)) ?? []),
  };
}

/** The folder of `memory/` that a task belongs to by itself, whatever it is merged with. */
export function folderOfTask(catalog: Catalog, id: string): string | undefined {
  const own = taskEntries(catalog, id, [id]);
  return deriveTask(own)?.project ?? own.edits[0]?.project;
}
