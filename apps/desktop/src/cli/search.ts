import { checkoutOf, findProject, STATE_LABELS, searchBriefs, suggestTasks } from "@debrief/briefs";
import { type Command, InvalidArgumentError } from "commander";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { openStore, textArgument } from "./memory.ts";

function count(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

export function addSearchCommands(program: Command): void {
  defineCommand(program, "search <query...>", "search this project's briefs, reports and notes")
    .option("--limit <n>", "the most briefs to list", count, 10)
    .option("--all", "search every project")
    // A query may be about an option, such as --force.
    .allowUnknownOption()
    .action((words: string[], options: CommonOptions & { limit: number; all?: boolean }) => {
      const memory = openStore();
      const project = options.all ? undefined : (findProject(memory, projectFolder(options))?.id ?? []);
      print(options, searchBriefs(memory, words.join(" "), { project, limit: options.limit }), (hits) => {
        const rows = hits.map(({ brief, task, title, snippet }) => `${brief ?? task}  ${title}\n    ${snippet}`);
        return (
          rows.join("\n") || `Nothing found${options.all ? "" : " in this project. --all searches every project"}.`
        );
      });
    });

  defineCommand(program, "suggest <text...>", "list tasks that a text may continue (- reads standard input)").action(
    async (words: string[], options: CommonOptions) => {
      const text = await textArgument(words);
      const [memory, folder] = [openStore(), projectFolder(options)];
      const project = findProject(memory, folder)?.id ?? [];
      const tasks = suggestTasks(memory, text, { project, branch: checkoutOf(folder).branch });
      print(
        options,
        tasks.map(({ id, title, state }) => ({ task: id, title, state })),
        (rows) =>
          rows.map(({ task, title, state }) => `${task}  ${STATE_LABELS[state].padEnd(17)}  ${title}`).join("\n") ||
          "No task looks like the same work.",
      );
    },
  );
}
