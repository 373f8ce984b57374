import {
  acceptReport,
  addLine,
  deleteBrief,
  deleteTask,
  editLine,
  forgetLine,
  getTask,
  type Memory,
  mergeTask,
  moveBrief,
  Refusal,
  renameTask,
  setLineClosed,
  setTaskDone,
  unmergeTask,
} from "@debrief/briefs";
import type { Command } from "commander";
import { type CommonOptions, defineCommand, print } from "./command.ts";
import { openStore } from "./memory.ts";

type Edit = (memory: Memory, args: [string, string, string], options: CommonOptions) => unknown;

/** A command that changes something and says `done`, followed by the id of what it made, if anything. */
export function defineEdit(parent: Command, usage: string, description: string, done: string, edit: Edit): void {
  const command = defineCommand(parent, usage, description);
  command.action(() => {
    const options = command.opts<CommonOptions>();
    const args = command.processedArgs.map((value) => [value].flat().join(" ")) as [string, string, string];
    const id = edit(openStore(), args, options);
    print(options, { ok: true, id }, () => (id ? `${done} ${id}` : done));
  });
}

function section(name: string): "open" | "decided" {
  if (name === "open" || name === "decided") return name;
  throw new Refusal(`A line goes under "open" or "decided", not "${name}".`);
}

export function addEditCommands(program: Command): void {
  const note = program
    .command("note")
    .description("change a task's note; `debrief show TASK` lists the ids of its lines");
  defineEdit(note, "add <task> <open|decided> <text...>", "add a line", "Added", (memory, [task, name, text]) =>
    addLine(memory, task, section(name), text),
  );
  defineEdit(note, "edit <task> <line> <text...>", "reword a line", "Edited.", (memory, args) =>
    editLine(memory, ...args),
  );
  defineEdit(
    note,
    "close <task> <line>",
    "tick an open item, or overturn a decision",
    "Closed.",
    (memory, [task, line]) => setLineClosed(memory, task, line, true),
  );
  defineEdit(note, "reopen <task> <line>", "undo close", "Reopened.", (memory, [task, line]) =>
    setLineClosed(memory, task, line, false),
  );
  defineEdit(
    note,
    "forget <task> <line>",
    "remove a line from the disk, for good",
    "Forgotten.",
    (memory, [task, line]) => forgetLine(memory, task, line),
  );

  const task = program.command("task").description("rename, finish, reopen or merge a task");
  defineEdit(task, "rename <task> <title...>", "give it a title", "Renamed.", (memory, [id, title]) =>
    renameTask(memory, id, title),
  );
  defineEdit(task, "finish <task>", "mark it done", "Finished.", (memory, [id]) => setTaskDone(memory, id, true));
  defineEdit(task, "reopen <task>", "mark it open", "Reopened.", (memory, [id]) => setTaskDone(memory, id, false));
  defineEdit(task, "merge <task> <into>", "make it part of another", "Merged.", (memory, [id, into]) =>
    mergeTask(memory, id, into),
  );
  defineEdit(task, "unmerge <task>", "undo merge, by the task's former id", "Unmerged.", (memory, [id]) =>
    unmergeTask(memory, id),
  );

  defineEdit(
    program,
    "move <brief> [task]",
    "move a brief to a task, or to a new one",
    "Moved to",
    (memory, [brief, to]) => moveBrief(memory, brief, to ? getTask(memory, to).id : null),
  );
  defineEdit(
    program,
    "accept <brief> <report>",
    "let an unconfirmed report count",
    "Accepted.",
    (memory, [brief, report]) => acceptReport(memory, brief, report),
  );
  defineEdit(program, "delete <id>", "remove a brief or a task from the disk, for good", "Deleted.", (memory, [id]) =>
    id.startsWith("t-") ? deleteTask(memory, id) : deleteBrief(memory, id),
  );
}
