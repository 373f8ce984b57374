// What an agent is told when a session starts, and again after a compaction.
import {
  arrivalOf,
  backgroundFor,
  carriedLine,
  changedSince,
  checkoutOf,
  clip,
  findProject,
  getTask,
  listRules,
  listTasks,
  type Memory,
  makeFolder,
  noteText,
  outcomePath,
  quoted,
  requestSentence,
  rulesText,
  statePath,
  statOf,
  supportPaths,
  type Task,
} from "@debrief/briefs";
import { ADAPTERS } from "../agents/index.ts";
import type { AgentEvent, Call, Reply } from "../events.ts";
import { readSession, type Session, sessionName } from "../turn/sessions.ts";
import { settleStops } from "../turn/settle.ts";
import { currentBrief, openBriefs, type Sent } from "../turn/state.ts";
import { briefAndTask, withMemory } from "./memory.ts";

const START_CHARS = 1200;
/** Past this, Claude Code passes on only the first 2,000 characters. */
const COMPACT_CHARS = 10_000;
const FILES_CHARS = 1500;
const SHORTEST_NOTE = 450;
const TASKS_CONSIDERED = 20;

const paragraphs = (...parts: string[]) => parts.filter(Boolean).join("\n\n");

function lastOpenTask(memory: Memory, project: string, folder: string): Task | undefined {
  const { root, branch } = checkoutOf(folder);
  const states = ["working", "question", "open", "no_report", "draft"] as const;
  for (const { id } of listTasks(memory, { project, branch, states, limit: TASKS_CONSIDERED })) {
    const task = getTask(memory, id);
    const worked = task.briefs.findLast(({ deliveries, reports }) => deliveries.length || reports.length);
    const where = worked && arrivalOf(memory.home, worked.id)?.folder;
    if (worked && (!where || (statOf(where) && checkoutOf(where).root === root))) return task;
  }
  return undefined;
}

function startContext(memory: Memory, folder: string): string {
  const project = findProject(memory, folder)?.id;
  if (!project) return "";
  const rules = rulesText(listRules(memory, project));
  const task = lastOpenTask(memory, project, folder);
  if (!rules && !task) return "";
  const opening = paragraphs("Background from Debrief, not a request.", rules);
  if (!task) return opening;
  const room = START_CHARS - opening.length - 2;
  const named = `The open task last worked on here (get_task has all of it) is ${task.id}`;
  const note = room - named.length > SHORTEST_NOTE && noteText(task, room - named.length - 2);
  return paragraphs(opening, clip(note ? `${named}.\n${note}` : `${named}: ${carriedLine(task.title)}`, room));
}

function changedText(home: string, brief: string): string {
  const arrival = arrivalOf(home, brief);
  const changed = arrival && statOf(arrival.folder) && changedSince(arrival.folder, arrival.look);
  if (!changed?.length) return "";
  const lines = changed.slice(0, 200).map((path) => `- ${carriedLine(path)}`);
  return clip([`Files changed since the brief arrived (${changed.length}):`, ...lines].join("\n"), FILES_CHARS);
}

function compactContext(memory: Memory, { state, transcript, agent }: Session): string {
  const { home } = memory;
  const isSeen = (sent: Sent) => {
    const fate = transcript && ADAPTERS[agent].fateOf?.(transcript, sent);
    return fate !== "queued" && fate !== "withdrawn";
  };
  const seen = { ...state, sent: state.sent.filter(isSeen) };
  const current = briefAndTask(memory, currentBrief(seen));
  if (!current) return "";
  const { brief, task } = current;
  const owed = [...new Set([...openBriefs(seen), ...state.waiting])].slice(-3);
  const request = owed.length
    ? owed.map((id) => requestSentence(id, outcomePath(home, id)))
    : [
        `That brief's turn is over. If you do more for it, save another report with save_outcome and the id ${brief.id}.`,
      ];
  const rest = paragraphs(...backgroundFor(memory, task.project, task), changedText(home, brief.id), ...request);
  const opening = `From Debrief, after compaction. This session's brief is ${brief.id} (get_brief has all of it):\n`;
  const words = quoted(brief.text.slice(0, COMPACT_CHARS));
  return paragraphs(opening + clip(words, COMPACT_CHARS - opening.length - rest.length - 2), rest);
}

export function giveContext({ home }: Call, event: AgentEvent<"start">): Reply | undefined {
  // A resumed or forked session still holds what it was told.
  const isFresh = ["startup", "clear"].includes(event.source);
  if (event.source === "compact") settleStops(home);
  const session = event.source === "compact" ? readSession(home, event.session) : undefined;
  const wantsStart = event.attended && (isFresh || event.source === "compact");
  if ((!session && !wantsStart) || !statOf(supportPaths(home).memory)) return undefined;
  // Of two entries that get the same event, only one makes this folder.
  if (event.key && !makeFolder(statePath(home, "locks", sessionName(event.key)))) return undefined;
  const context = withMemory(home, (memory) =>
    memory.read(
      () => (session && compactContext(memory, session)) || (wantsStart && startContext(memory, event.folder)),
    ),
  );
  return context ? { context } : undefined;
}
