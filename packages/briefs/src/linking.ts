// Linking projects, and parting them again. A task may span projects only while they are linked.
import type { Catalog } from "./catalog/database.ts";
import { currentTaskId, entriesOf, folderOfTask, idsOfTask, taskEntries } from "./catalog/rows.ts";
import { derivedId } from "./ids.ts";
import type { Memory } from "./memory.ts";
import { Refusal } from "./model.ts";
import { getProject } from "./projects.ts";
import { latest } from "./records/entries.ts";
import { addRecord, type NewRecord, type Owner, projectFolders } from "./records/write.ts";

type AreApart = (one?: string, other?: string) => boolean;
type Undoing = [Owner, NewRecord];

const mergesAcross = (catalog: Catalog, task: string, areApart: AreApart) =>
  idsOfTask(catalog, task).flatMap((owner): Undoing[] => {
    const into = latest(entriesOf(catalog, owner), "merge")?.into;
    const project = folderOfTask(catalog, owner);
    if (!into || !project || !areApart(project, folderOfTask(catalog, into))) return [];
    return [
      [
        { project, owner },
        { kind: "merge", into: null },
      ],
    ];
  });

/** A brief goes back to the last task of its own project that it was in or, lacking one, to a new one. */
function movesAcross(catalog: Catalog, task: string, areApart: AreApart): Undoing[] {
  const folderOf = (id: string) =>
    catalog.column("SELECT project FROM tasks WHERE id = ?", currentTaskId(catalog, id) ?? id)[0];
  return taskEntries(catalog, task)
    .briefs.filter(({ brief }) => areApart(brief.project, folderOf(task)))
    .map(({ brief: { id, project }, entries }) => {
      const earlier = entries.flatMap(({ record }) => ("task" in record ? record.task : []));
      const own = earlier.findLast((each) => !areApart(project, folderOf(each)));
      return [
        { project, owner: id },
        { kind: "move", task: own ?? derivedId("t", 0, `${task} ${project}`) },
      ];
    });
}

/** Undoes the merges and moves between projects that are no longer linked. Any machine that does so gets the same result. */
export function partTasks(memory: Memory): void {
  const { home } = memory;
  const wasLinked = (catalog: Catalog) => projectFolders(home).some((id) => latest(entriesOf(catalog, id), "link"));
  if (!memory.read(wasLinked)) return;
  const joined = `SELECT task FROM task_ids WHERE id != task UNION
    SELECT task FROM briefs JOIN files ON owner = briefs.id WHERE files.project != briefs.project`;
  const areApart: AreApart = (one, other) =>
    one !== undefined && other !== undefined && getProject(memory, one).id !== getProject(memory, other).id;
  for (const across of [mergesAcross, movesAcross]) {
    const undoings = memory.read((catalog) =>
      catalog.column(joined).flatMap((task) => across(catalog, task, areApart)),
    );
    for (const [owner, record] of undoings) addRecord(home, owner, record);
  }
}

/** Makes one project part of another or, with null, undoes every link in it. */
export function linkProjects(memory: Memory, id: string, into: string | null): void {
  const { members } = getProject(memory, id);
  const target = into && getProject(memory, into).id;
  if (target && members.includes(target)) throw new Refusal("These are already one project.");
  for (const project of target ? [getProject(memory, id).id] : members) {
    addRecord(memory.home, { project, owner: project }, { kind: "link", into: target });
  }
  if (!target) partTasks(memory);
}
