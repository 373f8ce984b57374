// What the user can change. Each edit is a new record; deleting leaves a tombstone and removes the content at once.
import type { Catalog } from "./catalog/database.ts";
import { currentTaskId, entriesOf, folderOfTask, idsOfTask } from "./catalog/rows.ts";
import { checkSize } from "./disk/files.ts";
import { newId } from "./ids.ts";
import type { Memory } from "./memory.ts";
import { LIMITS, Refusal } from "./model.ts";
import { oneLine } from "./notes/text.ts";
import { getProject } from "./projects.ts";
import { addRecord, addTombstone, type NewRecord, type Owner } from "./records/write.ts";
import { getBrief, getTask, taskOfBrief, tracedTask } from "./tasks.ts";
import { requireBrief } from "./turn/reports.ts";

function words(text: string, what: string): string {
  checkSize(what, Buffer.byteLength(text), LIMITS.reportBytes);
  if (!text.trim()) throw new Refusal(`${what} needs some words.`);
  return text.trim();
}

function editTask(memory: Memory, id: string, record: NewRecord): string {
  const { task } = tracedTask(memory, id);
  return addRecord(memory.home, { project: task.project, owner: task.id }, record);
}

function sourcesOf(memory: Memory, task: string, line: string): (Owner & { id: string })[] {
  const sources = tracedTask(memory, task).lines.get(line)?.sources;
  if (!sources) throw new Refusal(`The note has no line ${line}.`);
  return sources;
}

/** Returns the new line's id. */
export const addLine = (memory: Memory, task: string, section: "open" | "decided", text: string) =>
  editTask(memory, task, { kind: "line", section, text: oneLine(words(text, "A line")) });

// An edit of a line lies beside each place where it was said, so it goes along when a brief is moved or deleted.
export function editLine(memory: Memory, task: string, line: string, text: string): void {
  const checked = words(text, "A line");
  for (const source of sourcesOf(memory, task, line))
    addRecord(memory.home, source, { kind: "reword", line: source.id, text: checked });
}

export function setLineClosed(memory: Memory, task: string, line: string, closed: boolean): void {
  for (const source of sourcesOf(memory, task, line))
    addRecord(memory.home, source, { kind: "tick", line: source.id, closed });
}

export function forgetLine(memory: Memory, task: string, line: string): void {
  for (const source of sourcesOf(memory, task, line)) addTombstone(memory.home, source, source.id);
  memory.erase();
}

export function renameTask(memory: Memory, task: string, title: string): void {
  if (title.length > 200) throw new Refusal("A title is limited to 200 characters.");
  editTask(memory, task, { kind: "rename", name: oneLine(words(title, "A title")) });
}

/** Finishes or reopens a task. */
export function setTaskDone(memory: Memory, task: string, done: boolean): void {
  editTask(memory, task, { kind: "finish", done });
}

function checkSameProject(one: string, other: string): void {
  if (one !== other) throw new Refusal("These tasks are in different projects. Link the projects first.");
}

export function mergeTask(memory: Memory, id: string, into: string): void {
  const [task, target] = memory.read(() => [getTask(memory, id), getTask(memory, into)] as const);
  if (task.id === target.id) throw new Refusal("A task cannot be merged into itself.");
  checkSameProject(task.project, target.project);
  editTask(memory, task.id, { kind: "merge", into: target.id });
}

/** Takes a merged task out again, by its former id. Briefs that were filed since stay behind. */
export function unmergeTask(memory: Memory, id: string): void {
  const project = memory.read((catalog) => folderOfTask(catalog, id) ?? tracedTask(memory, id).task.project);
  addRecord(memory.home, { project, owner: id }, { kind: "merge", into: null });
}

/** Moves a brief with its reports to a task or, with null, to a new one. Returns that task's id. */
export function moveBrief(memory: Memory, brief: string, to: string | null): string {
  const task = memory.read((catalog) => {
    const { project } = getBrief(memory, brief);
    if (to === null) return newId("t");
    const target = currentTaskId(catalog, to) ?? getTask(memory, to).id;
    // A task that an earlier move left empty has no row, and can be moved back to.
    for (const member of catalog.column("SELECT project FROM tasks WHERE id = ?", target)) {
      checkSameProject(project, getProject(memory, member).id);
    }
    return target;
  });
  addRecord(memory.home, requireBrief(memory.home, brief), { kind: "move", task });
  return task;
}

/** Lets an unconfirmed report count, so that it says where the task stands. */
export function acceptReport(memory: Memory, brief: string, report: string): void {
  if (!getBrief(memory, brief).reports.some(({ id }) => id === report))
    throw new Refusal(`That brief has no report ${report}.`);
  addRecord(memory.home, requireBrief(memory.home, brief), { kind: "accept", report });
}

/** Tasks that these briefs were moved out of and that nothing shows any more. Their titles are still on the disk. */
function tasksLeftEmpty(catalog: Catalog, owners: string[]): string[] {
  const named = owners
    .flatMap((owner) => entriesOf(catalog, owner))
    .flatMap(({ record }) => ("task" in record ? record.task : []));
  return [...new Set(named)]
    .map((id) => currentTaskId(catalog, id) ?? id)
    .filter((id) => !catalog.get("SELECT 1 FROM tasks WHERE id = ?", id))
    .flatMap((id) => idsOfTask(catalog, id))
    .filter((id) => entriesOf(catalog, id).length > 0);
}

/** A tombstone goes into every project that holds a part, so that it travels wherever that part does. */
function deleteOwners(memory: Memory, owners: string[], project: string): void {
  const holders = memory.read((catalog) =>
    [...owners, ...tasksLeftEmpty(catalog, owners)].flatMap((owner) =>
      [...new Set([project, ...catalog.column("SELECT DISTINCT project FROM files WHERE owner = ?", owner)])].map(
        (project) => ({ project, owner }),
      ),
    ),
  );
  for (const holder of holders) addTombstone(memory.home, holder);
  memory.erase();
}

export function deleteTask(memory: Memory, id: string): void {
  const { task } = tracedTask(memory, id);
  const ids = memory.read((catalog) => idsOfTask(catalog, task.id));
  deleteOwners(memory, [...task.briefs.map((brief) => brief.id), ...ids], task.project);
}

/** Deletes a brief with its reports and attachments. A task goes with its last brief, unless the user added to its note. */
export function deleteBrief(memory: Memory, brief: string): void {
  const { task, lines } = tracedTask(memory, taskOfBrief(memory, brief));
  const hasOwnLines = [...lines.keys()].some((id) => id.startsWith("e-"));
  if (task.briefs.length === 1 && !hasOwnLines) deleteTask(memory, task.id);
  else deleteOwners(memory, [brief], task.project);
}
