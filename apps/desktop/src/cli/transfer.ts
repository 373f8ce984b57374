import {
  count,
  exportMemory,
  importFile,
  listProjects,
  listRules,
  type Memory,
  type StoreProblem,
} from "@debrief/briefs";
import type { Command } from "commander";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { openStore, showProgress } from "./memory.ts";

const QUIET_MS = 500;

export const warn = (text: string) => process.stderr.write(`debrief: ${text.replace(/\p{Cc}/gu, "")}\n`);

export const warnSkipped = ({ path, message }: StoreProblem) => warn(`Left out ${path}. ${message}`);

export function mentionWaitingRules(memory: Memory): void {
  const projects = memory.read(() =>
    listProjects(memory).map(({ id, name }) => ({ name, rules: listRules(memory, id) })),
  );
  for (const { name, rules } of projects) {
    const waiting = rules.filter(({ accepted }) => !accepted).length;
    if (waiting)
      warn(
        `${name} has ${count(waiting, "rule")} from elsewhere, not in force until accepted. See \`debrief rules list\`.`,
      );
  }
}

/** Shows progress only once a job has turned out to be long. */
export function progressIfSlow(label: string): (share: number) => void {
  const show = showProgress(label);
  // The wait for a remote comes before the job.
  let start: number | undefined;
  return (share) => {
    start ??= Date.now();
    if (Date.now() - start > QUIET_MS) show(share);
  };
}

export function addTransferCommands(program: Command): void {
  defineCommand(
    program,
    "import <file>",
    "import an export, or JSON Lines of {text, created, project, task, outcome}",
  ).action(async (file: string, options: CommonOptions) => {
    const memory = openStore();
    const briefs = await importFile(memory, file, {
      folder: projectFolder(options),
      onProgress: progressIfSlow("Importing"),
      onSkipped(problem) {
        warnSkipped(problem);
        process.exitCode = 1;
      },
    });
    mentionWaitingRules(memory);
    const tasks = new Set(briefs.map(({ task }) => task)).size;
    print(options, briefs, () => `Imported ${count(briefs.length, "brief")} in ${count(tasks, "task")}.`);
  });

  defineCommand(program, "export <file>", "write all of memory to one zip file").action(
    async (file: string, options: CommonOptions) => {
      const exported = await exportMemory(openStore(), file, { onProgress: progressIfSlow("Exporting") });
      exported.skipped.forEach(warnSkipped);
      print(options, { file, ...exported }, ({ briefs }) => `Exported ${count(briefs, "brief")} to ${file}.`);
    },
  );
}
