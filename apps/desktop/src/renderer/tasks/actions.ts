// What the user can do to a task or a brief. Each says what it did, and offers to take it back.
import type { Brief } from "@debrief/briefs/model";
import type { Removal, TaskView } from "../../contract/memory.ts";
import { call, copyText, isDesktop } from "../bridge/call.ts";
import type { Action, Runners } from "../commands/action.ts";
import { compose } from "../composer/draft.ts";
import { copyBrief, copyForChat, openInClaude } from "../composer/send.ts";
import { toast } from "../controls/toast.ts";
import { edit, selectTask, showDialog } from "../shell/view.ts";

export async function remove(removal: Removal, said: string, onUndone?: () => void) {
  await call("removals.hold", removal);
  toast(said, { removed: removal.id, undo: () => call("removals.undo", removal.id).then(onUndone) });
}

const deleteTask = ({ id }: TaskView) => remove({ kind: "task", id }, "Task deleted.", () => selectTask(id));

async function setDone({ id: task }: TaskView, done: boolean) {
  await call("tasks.setDone", { task, done });
  toast(done ? "Marked as done." : "Reopened.", { undo: () => call("tasks.setDone", { task, done: !done }) });
}

async function merge({ id }: TaskView, into: string) {
  await call("tasks.merge", { task: id, into });
  selectTask(into);
  toast("Tasks merged.", { undo: () => call("tasks.unmerge", id).then(() => selectTask(id)) });
}

export async function rename({ id: task, title: before }: TaskView, title: string) {
  await call("tasks.rename", { task, title });
  toast("Renamed.", { undo: () => call("tasks.rename", { task, title: before }) });
}

async function copy(text: string, said: string) {
  await copyText(text);
  toast(said);
}

const copyResume = (command: string) => copy(command, "Copied. Run it in a terminal to resume the session.");

const pickUp = ({ id, project, folder }: TaskView, quote?: string) =>
  compose({ task: id, project, folder: folder?.id, quote });

export async function answer(task: TaskView, line: string) {
  await pickUp(task, await call("lines.quote", { task: task.id, line }));
}

export function taskRunners(task: TaskView): Runners {
  const resume = task.briefs.map(({ id }) => task.resume[id]).findLast(Boolean);
  return {
    pickUp: () => pickUp(task),
    handOff: async () => copy(await call("tasks.handOff", task.id), "Hand-off copied as Markdown."),
    resume: resume !== undefined && (() => copyResume(resume)),
    addOpen: () => edit("open"),
    addDecided: () => edit("decided"),
    rename: () => edit("title"),
    finish: task.state !== "done" && (() => setDone(task, true)),
    reopen: task.state === "done" && (() => setDone(task, false)),
    merge: () =>
      showDialog({
        kind: "pickTask",
        label: "Merge into which task?",
        from: task,
        onPick: (into) => merge(task, into),
      }),
    delete: () => deleteTask(task),
  };
}

async function move({ id: brief, task: from }: Brief, to?: string) {
  selectTask(await call("briefs.move", { brief, task: to }), brief);
  toast("Brief moved.", { undo: async () => selectTask(await call("briefs.move", { brief, task: from }), brief) });
}

export function briefActions(task: TaskView, brief: Brief): Action[] {
  const { id } = brief;
  const resume = task.resume[id];
  const isOnly = task.briefs.length + task.earlier === 1;
  const pickTask = () =>
    showDialog({
      kind: "pickTask",
      label: "Move to which task?",
      from: task,
      onPick: (to) => move(brief, to),
      onNewTask: isOnly ? undefined : () => move(brief),
    });
  return [
    { label: "Copy brief", run: () => copyBrief(id) },
    isDesktop && { label: "Open in Claude Code", run: () => openInClaude(id) },
    { label: "Copy for a browser chat", run: () => copyForChat(id) },
    { label: "Paste an answer as its report…", run: () => showDialog({ kind: "pasteAnswer", brief: id }) },
    resume !== undefined && { label: "Copy resume command", run: () => copyResume(resume) },
    { label: "Move to another task…", run: pickTask },
    { label: "Delete brief", run: () => remove({ kind: "brief", id, task: task.id }, "Brief deleted.") },
  ].filter((action) => action !== false);
}
