import {
  checkedReport,
  fileBrief,
  getBrief,
  getTask,
  locateBrief,
  Refusal,
  type ReportContent,
  saveReport,
} from "@debrief/briefs";
import { type Agent, readTask } from "./reach.ts";

export interface Outcome extends Partial<ReportContent> {
  brief?: string;
  task?: string;
  title?: string;
}

/** Work that began without a brief gets one, so that its report has a place in the timeline. */
function briefForWork(agent: Agent, { task, title }: Outcome): string {
  if (!task && !title?.trim())
    throw new Refusal("Give `brief` or, for work that began without one, `task` or `title`.");
  return fileBrief(agent.memory, {
    folder: agent.folder,
    task: task ? readTask(agent, task).id : undefined,
    text: title?.trim() || "Work done without a brief",
    source: "agent",
  }).id;
}

function unknownLines({ memory }: Agent, brief: string, ids: string[]): string[] {
  if (ids.length === 0) return [];
  const { note } = getTask(memory, getBrief(memory, brief).task);
  const known = new Set([...note.open, ...note.decided].map(({ id }) => id));
  return ids.filter((id) => !known.has(id));
}

export function saveOutcome(agent: Agent, { brief: given, task, title, ...report }: Outcome): string {
  const content = checkedReport(report);
  const brief = given?.trim() || briefForWork(agent, { task, title });
  // An agent without hooks can be given a brief from another machine, which nothing has adopted.
  if (!locateBrief(agent.memory.home, brief)) {
    throw new Refusal("There is no brief with that id here. Check it, or save the report with `title` instead.");
  }
  saveReport(agent.memory.home, brief, content);
  const where = given?.trim() ? `brief ${brief}` : `brief ${brief} of task ${getBrief(agent.memory, brief).task}`;
  const missed = unknownLines(agent, brief, content.closes).length;
  return `Saved as ${content.status} on ${where}.${missed ? ` ${missed} of \`closes\` named no line of the note; get_task lists the ids.` : ""}`;
}
