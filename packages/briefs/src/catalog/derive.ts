// Keeps the derived tables in step, redoing only the briefs and tasks that a changed file touches.
import { isId } from "../ids.ts";
import { deriveBrief } from "../notes/brief.ts";
import { followMerges } from "../notes/merges.ts";
import { deriveTask } from "../notes/task.ts";
import { latest } from "../records/entries.ts";
import { documentsOf, IndexUpdate } from "../search/documents.ts";
import type { Catalog } from "./database.ts";
import { currentTaskId, entriesOf, idsOfTask, taskEntries, tombstonesOf } from "./rows.ts";

/** Returns the ids of the tasks that the brief was and is filed under. */
function refileBrief(catalog: Catalog, index: IndexUpdate, id: string): string[] {
  const before = catalog.get<{ row: number; filed: string }>("SELECT row, filed FROM briefs WHERE id = ?", id);
  const derived = deriveBrief(entriesOf(catalog, id));
  if (derived) {
    catalog.run(
      "INSERT INTO briefs (id, filed) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET filed = excluded.filed",
      id,
      derived.brief.task,
    );
  } else {
    catalog.run("DELETE FROM briefs WHERE id = ?", id);
    if (before) index.remove(before.row);
  }
  return [before?.filed, derived?.brief.task].filter((task) => task !== undefined);
}

/** Returns the tasks that these ids led to before, and lead to now. */
function rejoinTasks(catalog: Catalog, ids: Set<string>): Set<string> {
  const touched = new Set([...ids].flatMap((id) => currentTaskId(catalog, id) ?? []));
  const stepOf = (id: string) => ({
    deleted: tombstonesOf(catalog, id).has(id),
    into: latest(entriesOf(catalog, id), "merge")?.into ?? null,
  });
  for (const id of new Set([...ids, ...[...touched].flatMap((task) => idsOfTask(catalog, task))])) {
    const { task, path } = followMerges(id, stepOf);
    touched.add(task);
    for (const step of path) catalog.run("INSERT OR REPLACE INTO task_ids VALUES (?, ?)", step, task);
  }
  return touched;
}

function rederiveTask(catalog: Catalog, index: IndexUpdate, id: string): void {
  const task = deriveTask(taskEntries(catalog, id));
  if (task?.briefs.length !== 0) {
    for (const row of catalog.column<number>("DELETE FROM briefs WHERE id = ? RETURNING row", id)) index.remove(row);
  }
  if (!task) {
    catalog.run("DELETE FROM tasks WHERE id = ?", id);
    return;
  }
  const { project, title, state, gist, branch, updated, lastReport } = task;
  catalog.run(
    "INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    id,
    project,
    title,
    state,
    gist,
    branch,
    updated,
    lastReport,
  );
  if (task.briefs.length === 0) catalog.run("INSERT OR IGNORE INTO briefs (id, filed) VALUES (?, '')", id);
  for (const [owner, text] of documentsOf(task)) {
    const sql = "UPDATE briefs SET task = ?, project = ? WHERE id = ? RETURNING row";
    for (const row of catalog.column<number>(sql, id, project, owner)) index.put(row, text);
  }
}

/** `advance` is told of each brief or task that is done, as a share of this whole step. */
export function rederive(catalog: Catalog, owners: Set<string>, advance: (share: number) => void): void {
  const ids = new Set<string>();
  const index = new IndexUpdate(catalog);
  // Ids begin with the day, so newer briefs get higher rows, which search relies on.
  for (const owner of [...owners].sort()) {
    if (isId("t", owner)) ids.add(owner);
    if (isId("b", owner)) for (const task of refileBrief(catalog, index, owner)) ids.add(task);
    advance(0.25 / owners.size);
  }
  const tasks = rejoinTasks(catalog, ids);
  for (const task of tasks) {
    rederiveTask(catalog, index, task);
    advance(0.6 / tasks.size);
  }
  index.finish((share) => advance(share * 0.15));
}
