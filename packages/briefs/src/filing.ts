import { join } from "node:path";
import { attachmentPath, type NewAttachment, storeAttachments, withSafeNames } from "./attachments.ts";
import { checkSize } from "./disk/files.ts";
import { outcomePath } from "./disk/paths.ts";
import { checkoutOf } from "./git/checkout.ts";
import { newId, taskStartedBy } from "./ids.ts";
import type { Memory } from "./memory.ts";
import { type Attachment, type FiledBrief, LIMITS, Refusal, type Task } from "./model.ts";
import { noteText, rulesText } from "./notes/carry.ts";
import { findPlace, settlePlace } from "./places.ts";
import { findProject, getProject } from "./projects.ts";
import { composePrompt, type PromptParts } from "./prompt.ts";
import { attachmentFolder } from "./records/layout.ts";
import { addRecord } from "./records/write.ts";
import { requestSentence } from "./request.ts";
import { listRules } from "./rules.ts";
import { maskSecrets } from "./secrets.ts";
import { getBrief, getTask, tracedTask } from "./tasks.ts";
import { openInbox } from "./turn/inbox.ts";
import { isOwnBrief, markOwnBrief } from "./turn/receipts.ts";

/** Its project is that of `task`, else `project`, else that of `folder`. */
export interface NewBrief<A extends Attachment = NewAttachment> {
  text: string;
  task?: string;
  project?: string;
  /** Where the work is to be done, which also gives its branch. */
  folder?: string;
  attachments?: A[];
  source?: "user" | "agent";
}

/** What a brief of this project and task carries: the rules, then the note. */
export const backgroundFor = (memory: Memory, project?: string, task?: Task) => [
  project ? rulesText(listRules(memory, project)) : "",
  task ? noteText(task) : "",
];

function newPrompt(memory: Memory, id: string, draft: NewBrief<Attachment>, project?: string, task?: Task): string {
  const folder = attachmentFolder(memory.home, project ?? "project", id);
  return composePrompt({
    words: maskSecrets(draft.text),
    ownWords: true,
    attachments: withSafeNames(draft.attachments ?? []).map(({ name, text = "" }) => ({
      name,
      text: maskSecrets(text),
      path: join(folder, name),
    })),
    background: backgroundFor(memory, project, task),
    request: requestSentence(id, outcomePath(memory.home, id)),
  });
}

/** The prompt that filing would give, but for the brief's id. Stores nothing. */
export function previewPrompt(memory: Memory, draft: NewBrief<Attachment>): string {
  checkSize("The brief", Buffer.byteLength(draft.text), LIMITS.briefBytes);
  return memory.read(() => {
    const task = draft.task ? getTask(memory, draft.task) : undefined;
    const project = task?.project ?? draft.project ?? (draft.folder && findProject(memory, draft.folder)?.id);
    return newPrompt(memory, newId("b"), draft, project, task);
  });
}

/** A folder of `memory/`. Among linked projects it is the work's own, so that unlinking parts them cleanly. */
function projectOf(memory: Memory, { task, project, folder }: NewBrief): string {
  if (task !== undefined) return tracedTask(memory, task).task.project;
  const place = folder ? findPlace(memory.home, folder) : undefined;
  if (project) {
    const { id, members } = getProject(memory, project);
    return members.find((member) => member === place?.project) ?? id;
  }
  if (place) return settlePlace(memory.home, place);
  throw new Refusal("Choose a project for the brief.");
}

/** Stores a brief and returns the prompt to paste. */
export function fileBrief(memory: Memory, draft: NewBrief): FiledBrief {
  const { text, folder, source = "user" } = draft;
  checkSize("The brief", Buffer.byteLength(text), LIMITS.briefBytes);
  if (!text.trim()) throw new Refusal("The brief is empty.");
  const continued = draft.task === undefined ? undefined : getTask(memory, draft.task);
  const project = projectOf(memory, draft);
  const here = folder && (!continued || findProject(memory, folder)?.id === continued.project);
  const branch = here ? checkoutOf(folder).branch : null;

  const id = newId("b");
  const owner = { project, owner: id };
  const task = continued?.id ?? taskStartedBy(id);
  const prompt = memory.read(() => newPrompt(memory, id, draft, project, continued));
  const files = withSafeNames(draft.attachments ?? []);
  storeAttachments(memory.home, owner, files);
  const attachments = files.map(({ name, text }) => ({ name, text }));
  addRecord(memory.home, owner, { kind: "brief", task, source, branch, attachments, text: text.trim() }, id);
  if (source === "user") {
    markOwnBrief(memory.home, id);
    openInbox(memory.home, id);
  }
  return { id, task, prompt, outcomePath: outcomePath(memory.home, id) };
}

/** The parts of a stored brief's prompt, with today's note. */
export const promptParts = (memory: Memory, id: string) =>
  memory.read(() => {
    const brief = getBrief(memory, id);
    const task = getTask(memory, brief.task);
    const parts: PromptParts = {
      words: brief.text,
      ownWords: isOwnBrief(memory.home, id),
      attachments: brief.attachments.map((attachment) => ({
        ...attachment,
        path: attachmentPath(memory, id, attachment.name),
      })),
      background: backgroundFor(memory, brief.project, task),
      request: requestSentence(id, outcomePath(memory.home, id)),
    };
    return { task, parts };
  });

export function promptFor(memory: Memory, id: string): FiledBrief {
  const { task, parts } = promptParts(memory, id);
  openInbox(memory.home, id);
  return { id, task: task.id, prompt: composePrompt(parts), outcomePath: outcomePath(memory.home, id) };
}
