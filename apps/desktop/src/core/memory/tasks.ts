import { readFileSync } from "node:fs";
import {
  acceptReport,
  addLine,
  attachmentPath,
  chatPrompt,
  clip,
  countMatching,
  editLine,
  getTask,
  handOff,
  mergeTask,
  moveBrief,
  parseReport,
  promptFor,
  quoted,
  Refusal,
  renameTask,
  saveReport,
  searchBriefs,
  setLineClosed,
  setTaskDone,
  unmergeTask,
} from "@debrief/briefs";
import type { memoryMethods } from "../../contract/memory.ts";
import type { Handlers } from "../../contract/method.ts";
import type { Core } from "../core.ts";
import { claudeLink } from "./hand-over.ts";
import { holdRemoval, outsideHeld, settledMemory, undoRemoval } from "./removals.ts";
import { overview, taskPage, taskView } from "./views.ts";

const SEARCH_HITS = 20;
const QUOTE_CHARS = 600;

export const taskHandlers: Handlers<typeof memoryMethods, Core> = {
  "tasks.overview": (_, core) => overview(core),
  "tasks.list": (query, core) => taskPage(core, query),
  "tasks.get": (wanted, core) => taskView(core, wanted),
  "tasks.place": (task, { memory }) => countMatching(memory, { since: getTask(memory, task).updated }) - 1,
  // Typing "undo" into Cmd-K is a search too, so a search hides what is being removed and does not end its wait.
  "tasks.search": ({ query, project }, core) =>
    query.trim()
      ? searchBriefs(core.memory, query, { project, limit: SEARCH_HITS, typing: true }).filter(outsideHeld(core))
      : [],
  "tasks.handOff": (task, core) => handOff(getTask(settledMemory(core), task)),
  "tasks.rename": ({ task, title }, { memory }) => renameTask(memory, task, title),
  "tasks.setDone": ({ task, done }, { memory }) => setTaskDone(memory, task, done),
  "tasks.merge": ({ task, into }, { memory }) => mergeTask(memory, task, into),
  "tasks.unmerge": (task, { memory }) => unmergeTask(memory, task),

  "lines.add": ({ task, list, text }, core) => void addLine(settledMemory(core), task, list, text),
  "lines.edit": ({ task, line, text }, core) => editLine(settledMemory(core), task, line, text),
  "lines.setClosed": ({ task, line, closed }, { memory }) => setLineClosed(memory, task, line, closed),
  "lines.quote": ({ task, line }, { memory }) => {
    const { stands, open } = getTask(memory, task).note;
    const text = [stands, ...open].find((known) => known?.id === line)?.text;
    if (!text) throw new Refusal("That line is no longer in the note.");
    return quoted(clip(text, QUOTE_CHARS));
  },

  "briefs.prompt": ({ brief, reader }, core) =>
    reader === "chat" ? chatPrompt(settledMemory(core), brief) : promptFor(settledMemory(core), brief).prompt,
  "briefs.link": ({ brief, folder }, core) => claudeLink(settledMemory(core), brief, folder),
  "briefs.move": ({ brief, task }, core) => moveBrief(settledMemory(core), brief, task ?? null),
  "briefs.attachment": ({ brief, name }, { memory }) => {
    const path = attachmentPath(memory, brief, name);
    if (!path) throw new Refusal(`${name} is not on this machine.`);
    return readFileSync(path, "base64");
  },
  "reports.accept": ({ brief, report }, { memory }) => acceptReport(memory, brief, report),
  "reports.paste": ({ brief, text }, { home, memory }) => {
    memory.settle();
    saveReport(home, brief, parseReport(text));
  },

  "removals.hold": (removal, core) => holdRemoval(core, removal),
  "removals.undo": (id, core) => undoRemoval(core, id),
};
