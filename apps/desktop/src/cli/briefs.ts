import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import {
  briefText,
  checkSize,
  fileBrief,
  findProject,
  findSecrets,
  getBrief,
  getTask,
  handOff,
  LIMITS,
  listProjects,
  listTasks,
  type NewAttachment,
  Refusal,
  STATE_LABELS,
} from "@debrief/briefs";
import type { Command } from "commander";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { openStore, textArgument } from "./memory.ts";

function readAttachment(path: string): NewAttachment {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile())
    throw new Refusal(`The attachment ${path} ${stat ? "is not a file" : "does not exist"}. Nothing was saved.`);
  checkSize(`The attachment ${path}`, stat.size, LIMITS.attachmentBytes);
  return { name: basename(path), bytes: readFileSync(path) };
}

export function addBriefCommands(program: Command): void {
  defineCommand(program, "brief <text...>", "file a brief and print its prompt (- reads standard input)")
    .option("--task <id>", "continue this task, and carry its note")
    .option("--attach <file>", "attach a file; may be repeated", (file, files: string[] = []) => [...files, file])
    .action(async (words: string[], options: CommonOptions & { task?: string; attach?: string[] }) => {
      const text = await textArgument(words);
      const attachments = options.attach?.map(readAttachment);
      const filed = fileBrief(openStore(), { text, task: options.task, folder: projectFolder(options), attachments });
      const [secret] = findSecrets(text);
      if (secret) process.stderr.write(`debrief: The brief held a secret (${secret.kind}), which was masked.\n`);
      print(options, filed, ({ prompt }) => prompt);
    });

  defineCommand(program, "show <id>", "show a brief with its reports, or a task as a Markdown hand-off").action(
    (id: string, options: CommonOptions) => {
      if (id.startsWith("t-")) print(options, getTask(openStore(), id), handOff);
      else print(options, getBrief(openStore(), id), (brief) => `Of task ${brief.task}\n\n${briefText(brief)}`);
    },
  );

  defineCommand(program, "tasks", "list this project's tasks, newest first")
    .option("--all", "every project's")
    .action((options: CommonOptions & { all?: boolean }) => {
      const memory = openStore();
      const project = options.all ? undefined : (findProject(memory, projectFolder(options))?.id ?? []);
      print(options, listTasks(memory, { project }), (tasks) => {
        const names = new Map(options.all ? listProjects(memory).map(({ id, name }) => [id, `${name}: `]) : []);
        const rows = tasks.map(
          (task) => `${task.id}  ${STATE_LABELS[task.state].padEnd(17)}  ${names.get(task.project) ?? ""}${task.title}`,
        );
        return rows.join("\n") || 'No tasks yet. Start one with: debrief brief "what you want done"';
      });
    });
}
