import type { Catalog } from "./catalog/database.ts";
import { currentTaskId, taskEntries } from "./catalog/rows.ts";
import type { Memory } from "./memory.ts";
import { type Brief, Refusal, TASK_STATES, type Task, type TaskRow, type TaskState } from "./model.ts";
import { traceTask } from "./notes/task.ts";
import { getProject, listProjects } from "./projects.ts";

const SORTS = { recent: "updated DESC", oldest: "updated", title: "title COLLATE NOCASE, id" };

export interface TaskQuery {
  /** One project's id, or several. */
  project?: string | string[];
  states?: readonly TaskState[];
  branch?: string | null;
  ids?: string[];
  /** A task to leave out. */
  except?: string;
  /** Only those updated at or after this time. */
  since?: string;
  sort?: keyof typeof SORTS;
  limit?: number;
  offset?: number;
}

const IN_LIST = "IN (SELECT value FROM json_each(?))";

const workingTasks = (memory: Memory, catalog: Catalog) =>
  catalog.column(`SELECT DISTINCT task FROM briefs WHERE id ${IN_LIST}`, JSON.stringify([...memory.working()]));

/** Maps a folder of `memory/` to the project that it is part of. */
function projectIds(memory: Memory): (member: string) => string {
  const heads = new Map(
    listProjects(memory).flatMap(({ id, members }) => members.map((member) => [member, id] as const)),
  );
  return (member) => heads.get(member) ?? member;
}

function matching(memory: Memory, working: string[], { project, states, branch, ids, except, since }: TaskQuery) {
  const members = project && [project].flat().flatMap((id) => getProject(memory, id).members);
  const json = JSON.stringify;
  const filters = [
    // With the plus, SQLite walks the tasks in order of time and can stop at the limit.
    members && [`+project ${IN_LIST}`, json(members)],
    ids && [`id ${IN_LIST}`, json(ids)],
    states && [`iif(id ${IN_LIST}, 'working', state) ${IN_LIST}`, json(working), json(states)],
    branch !== undefined && ["branch IS ?", branch],
    except && ["id != ?", except],
    since && ["updated >= ?", since],
  ].filter((filter) => Array.isArray(filter));
  return {
    where: ["1", ...filters.map(([condition]) => condition)].join(" AND "),
    values: filters.flatMap(([, ...values]) => values),
  };
}

export function listTasks(memory: Memory, query: TaskQuery = {}): TaskRow[] {
  const { sort = "recent", limit = -1, offset = 0 } = query;
  return memory.read((catalog) => {
    const working = workingTasks(memory, catalog);
    const { where, values } = matching(memory, working, query);
    const sql = `SELECT * FROM tasks WHERE ${where} ORDER BY ${SORTS[sort]} LIMIT ? OFFSET ?`;
    const headOf = projectIds(memory);
    return catalog.all<TaskRow>(sql, ...values, limit, offset).map((row) => ({
      ...row,
      project: headOf(row.project),
      state: working.includes(row.id) ? "working" : row.state,
    }));
  });
}

/** How many rows `listTasks` would give with no limit. */
export const countMatching = (memory: Memory, query: TaskQuery) =>
  memory.read((catalog) => {
    const { where, values } = matching(memory, workingTasks(memory, catalog), query);
    return catalog.column<number>(`SELECT count(*) FROM tasks WHERE ${where}`, ...values)[0] ?? 0;
  });

/** How many tasks are in each state, by project. */
export function countTasks(memory: Memory): Record<string, Record<TaskState, number>> {
  return memory.read((catalog) => {
    type Count = { project: string; state: TaskState; count: number };
    const stored = catalog.all<Count>("SELECT project, state, count(*) AS count FROM tasks GROUP BY project, state");
    const working = catalog.all<Count>(
      `SELECT project, state FROM tasks WHERE id ${IN_LIST}`,
      JSON.stringify(workingTasks(memory, catalog)),
    );
    const moved = working.flatMap((row): Count[] => [
      { ...row, count: -1 },
      { ...row, state: "working", count: 1 },
    ]);
    const none = () => Object.fromEntries(TASK_STATES.map((state) => [state, 0])) as Record<TaskState, number>;
    const counts = Object.fromEntries(listProjects(memory).map(({ id }) => [id, none()]));
    const headOf = projectIds(memory);
    for (const { project, state, count } of [...stored, ...moved]) {
      const own = counts[headOf(project)];
      if (own) own[state] += count;
    }
    return counts;
  });
}

const missing = (what: string, id: string) => new Refusal(`There is no ${what} ${JSON.stringify(id.slice(0, 60))}.`);

/** A task as it is stored, where `project` is a folder of `memory/`, with the origins of its lines. */
export function tracedTask(memory: Memory, id: string) {
  const traced = memory.read((catalog) => {
    const entries = taskEntries(catalog, currentTaskId(catalog, id) ?? id);
    memory.verify(catalog, [entries.id, ...entries.briefs.map(({ brief }) => brief.id)]);
    return traceTask(entries);
  });
  if (!traced) throw missing("task", id);
  return traced;
}

/** Also takes the id of a task that was merged into it. */
export function getTask(memory: Memory, id: string): Task {
  return memory.read(() => {
    const { task } = tracedTask(memory, id);
    const headOf = projectIds(memory);
    return {
      ...task,
      project: headOf(task.project),
      state: task.briefs.some((brief) => memory.working().has(brief.id)) ? "working" : task.state,
      briefs: task.briefs.map((brief) => ({ ...brief, project: headOf(brief.project) })),
    };
  });
}

export function taskOfBrief(memory: Memory, id: string): string {
  const [task] = memory.read((catalog) => catalog.column("SELECT task FROM briefs WHERE id = ? AND id != task", id));
  if (!task) throw missing("brief", id);
  return task;
}

export const getBrief = (memory: Memory, id: string) =>
  memory.read(() => getTask(memory, taskOfBrief(memory, id)).briefs.find((brief) => brief.id === id) as Brief);
