// The tools' answers. Users pay for them in tokens, so they are plain lines, and long ones come in pages.
import {
  attachmentPath,
  briefText,
  carriedLine,
  clip,
  getTask,
  listTasks,
  markingClosed,
  noteText,
  Refusal,
  searchBriefs,
  type TaskState,
} from "@debrief/briefs";
import { type Agent, readableProjects, readBrief, readTask } from "./reach.ts";

const PAGE_CHARS = 12_000;
const TASKS_LISTED = 25;

function paged(text: string, page = 1): string {
  const pages = text.match(new RegExp(`[^]{1,${PAGE_CHARS}}(?:\\n|$)|[^]{${PAGE_CHARS}}`, "gu")) ?? [];
  const content = pages[page - 1];
  if (content === undefined) throw new Refusal(`The last page is ${pages.length}.`);
  return page < pages.length
    ? `${content.trimEnd()}\n(Page ${page} of ${pages.length}. Pass \`page\` for the next.)`
    : content;
}

export function taskList(agent: Agent, state?: TaskState): string {
  const query = { project: readableProjects(agent), states: state && [state], limit: TASKS_LISTED + 1 };
  const rows = listTasks(agent.memory, query).map((task) => `${task.id} [${task.state}] ${carriedLine(task.title)}`);
  if (rows.length > TASKS_LISTED) rows[TASKS_LISTED] = "Older tasks are left out. Find them with search_briefs.";
  return rows.join("\n") || "No tasks.";
}

export function searchAnswer(agent: Agent, query: string, limit = 5): string {
  const { memory } = agent;
  const hits = memory.read(() => searchBriefs(memory, query, { project: readableProjects(agent), limit }));
  const rows = hits.map(({ brief, task, title, snippet }) => {
    const text = snippet.startsWith(title.replace(/…$/, "")) ? snippet : `${clip(title, 60)}: ${snippet}`;
    return `${brief ? `${brief} (task ${task})` : `Task ${task}`} ${carriedLine(text)}`;
  });
  return rows.join("\n") || "Nothing found.";
}

export function taskAnswer(agent: Agent, id: string, page?: number): string {
  const task = readTask(agent, id);
  const briefs = task.briefs.toReversed().map(({ id, number, text, reports }) => {
    const status = reports.findLast(({ confirmed }) => confirmed)?.status ?? "no report";
    return `${number}. ${id} [${status}] ${carriedLine(clip(text, 100))}`;
  });
  const note =
    noteText(task, Number.POSITIVE_INFINITY) || `Task ${task.id}, "${carriedLine(task.title)}", has no note yet.`;
  return paged([note, `State: ${task.state}`, "Briefs, newest first:", ...briefs].join("\n"), page);
}

export function briefAnswer(agent: Agent, id: string, page?: number): string {
  const stored = readBrief(agent, id);
  const brief = markingClosed(getTask(agent.memory, stored.task).note)(stored);
  const files = brief.attachments.flatMap(({ name }) => attachmentPath(agent.memory, id, name) ?? []);
  return paged([`Of task ${brief.task}.`, briefText(brief), ...files.map((path) => `File: ${path}`)].join("\n"), page);
}
