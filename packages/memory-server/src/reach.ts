// What an agent may read: its own project, projects that the user opened to all, and a brief that was pasted into it.
import { existsSync } from "node:fs";
import {
  arrivalOf,
  type Brief,
  checkoutOf,
  findProject,
  getBrief,
  getTask,
  type Memory,
  openProjects,
  Refusal,
  type Task,
} from "@debrief/briefs";

export interface Agent {
  memory: Memory;
  /** Where the agent works. */
  folder: string;
}

export const readableProjects = ({ memory, folder }: Agent) => [
  ...new Set([findProject(memory, folder) ?? [], openProjects(memory)].flat().map(({ id }) => id)),
];

function wasPastedHere({ memory, folder }: Agent, brief: string): boolean {
  const arrived = arrivalOf(memory.home, brief)?.folder;
  if (!arrived || !existsSync(arrived)) return false;
  const [there, here] = [arrived, folder].map(checkoutOf).map(({ root, repository }) => repository ?? root);
  return there === here;
}

const outOfReach = (id: string) =>
  new Refusal(`${id} belongs to another project. The user can open that project to agents in Debrief's Settings.`);

export function readTask(agent: Agent, id: string): Task {
  const task = getTask(agent.memory, id);
  if (!readableProjects(agent).includes(task.project)) throw outOfReach(id);
  return task;
}

export function readBrief(agent: Agent, id: string): Brief {
  const brief = getBrief(agent.memory, id);
  if (!readableProjects(agent).includes(brief.project) && !wasPastedHere(agent, id)) throw outOfReach(id);
  return brief;
}
