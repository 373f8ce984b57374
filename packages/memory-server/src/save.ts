import {
  checkedReport,
  fileBrief,
  getBrief,
  getTask,
  IndexBehind,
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

const FIELDS = ["brief", "task", "title", "status", "summary", "did", "decided", "open", "files", "closes"];

/** Some clients add flags of their own. Anything else would be part of the report, and lost. */
function checkFields(outcome: Outcome): void {
  for (const [name, value] of Object.entries(outcome)) {
    if (FIELDS.includes(name) || !value || value === true) continue;
    throw new Refusal(
      `There is no field ${JSON.stringify(name.slice(0, 40))}, so nothing was saved. Use ${FIELDS.join(", ")}.`,
    );
  }
}

/** Work that began without a brief gets one, so that its report has a place in the timeline. */
function briefForWork(agent: Agent, { task, title }: Outcome) {
  if (!task && !title?.trim())
    throw new Refusal("Give `brief` or, for work that began without one, `task` or `title`.");
  return fileBrief(agent.memory, {
    folder: agent.folder,
    task: task ? readTask(agent, task).id : undefined,
    text: title?.trim() || "Work done without a brief",
    source: "agent",
  });
}

function unknownLines({ memory }: Agent, brief: string, ids: string[]): string[] {
  if (ids.length === 0) return [];
  try {
    const { note } = getTask(memory, getBrief(memory, brief).task);
    const known = new Set([...note.open, ...note.decided].map(({ id }) => id));
    return ids.filter((id) => !known.has(id));
  } catch (error) {
    // The report is saved by now, and a second try would save it twice.
    if (error instanceof IndexBehind) return [];
    throw error;
  }
}

export function saveOutcome(agent: Agent, outcome: Outcome): string {
  checkFields(outcome);
  const { brief: given, task, title, ...report } = outcome;
  const content = checkedReport(report);
  const filed = given?.trim() ? { id: given.trim(), task: undefined } : briefForWork(agent, { task, title });
  // An agent without hooks can be given a brief from another machine, which nothing has adopted.
  if (!locateBrief(agent.memory.home, filed.id)) {
    throw new Refusal("There is no brief with that id here. Check it, or save the report with `title` instead.");
  }
  agent.memory.settle();
  saveReport(agent.memory.home, filed.id, content);
  const where = `brief ${filed.id}${filed.task ? ` of task ${filed.task}` : ""}`;
  const missed = unknownLines(agent, filed.id, content.closes).length;
  return `Saved as ${content.status} on ${where}.${missed ? ` ${missed} of \`closes\` named no line of the note; get_task lists the ids.` : ""}`;
}
