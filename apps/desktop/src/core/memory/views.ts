// What the page shows of memory. It gets one page of the list and one task, never the store.

import {
  type Brief,
  countMatching,
  countTasks,
  getProject,
  getTask,
  listProjects,
  listTasks,
  Refusal,
  TASK_STATES,
  type TaskQuery,
  type TaskState,
} from "@debrief/briefs";
import { loadedInstructions } from "@debrief/hook";
import type { Input } from "../../contract/index.ts";
import type { Overview, TaskPage, TaskView } from "../../contract/memory.ts";
import type { Core } from "../core.ts";
import { folderOn, foldersOf } from "./folders.ts";
import { resumeCommand } from "./hand-over.ts";
import { heldRemoval, withoutHeld } from "./removals.ts";

export function overview(core: Core): Overview {
  const { memory } = core;
  const held = heldRemoval(core);
  return memory.read(() => {
    const byProject = countTasks(memory);
    for (const { project, state } of held ? listTasks(memory, { ids: [held.id] }) : []) {
      if (byProject[project]) byProject[project][state]--;
    }
    const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
    const inState = (state: TaskState) => sum(Object.values(byProject).map((counts) => counts[state]));
    return {
      counts: Object.fromEntries(TASK_STATES.map((state) => [state, inState(state)])) as Overview["counts"],
      lastProject: listTasks(memory, { limit: 1 })[0]?.project,
      projects: listProjects(memory).map(({ id, name, folders }) => ({
        id,
        name,
        tasks: sum(Object.values(byProject[id] ?? {})),
        onThisMachine: folders.length > 0,
      })),
    };
  });
}

export function taskPage(core: Core, wanted: Input<"tasks.list">): TaskPage {
  const { memory } = core;
  const query: TaskQuery = { ...wanted, except: heldRemoval(core)?.id };
  const midnight = new Date(new Date().setHours(0, 0, 0, 0)).toISOString();
  return memory.read(() => ({
    rows: listTasks(memory, query),
    offset: wanted.offset,
    total: countMatching(memory, query),
    today: countMatching(memory, { ...query, since: midnight }),
  }));
}

function instructionsOf(home: string, { deliveries }: Brief) {
  const files = deliveries.flatMap(({ session }) => loadedInstructions(home, session));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function findTask({ memory }: Core, id: string) {
  return memory.read(() => {
    try {
      return getTask(memory, id);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  });
}

export function taskView(core: Core, { id, briefs: wanted, through }: Input<"tasks.get">): TaskView | null {
  const { home, memory } = core;
  const held = heldRemoval(core);
  return memory.read(() => {
    const found = findTask(core, id);
    if (!found || found.id === held?.id) return null;
    const task = withoutHeld(found, held);
    const reached = task.briefs.findIndex((brief) => brief.id === through);
    const earlier = Math.max(0, Math.min(task.briefs.length - wanted, reached < 0 ? Infinity : reached));
    const briefs = task.briefs.slice(earlier);
    return {
      ...task,
      briefs,
      earlier,
      instructions: Object.fromEntries(briefs.map((brief) => [brief.id, instructionsOf(home, brief)])),
      folder: folderOn(foldersOf(getProject(memory, task.project)), task.branch),
      resume: Object.fromEntries(
        briefs.map(({ id }) => [id, resumeCommand(home, id)]).filter(([, command]) => command),
      ),
    };
  });
}
