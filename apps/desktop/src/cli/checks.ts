import { Refusal, supportFolder } from "@debrief/briefs";
import {
  CHECK_SECONDS,
  type Check,
  checkName,
  readHookSettings,
  repositorySettings,
  updateRepositorySettings,
} from "@debrief/hook";
import { type Command, Option } from "commander";
import { checkConditions } from "../contract/settings-words.ts";
import { checkFrom } from "../core/switchboard/commands.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";

interface AddOptions extends CommonOptions {
  changed?: string;
  run?: string;
  when?: string;
  everyTurn?: boolean;
  seconds?: number;
}

const checksOf = (options: CommonOptions) => repositorySettings(supportFolder(), projectFolder(options)).checks;

function list(options: CommonOptions): void {
  const checks = checksOf(options).map((check, index) => ({ number: index + 1, ...check }));
  print(options, checks, () => {
    if (checks.length === 0) return "This project has no done checks.";
    const lines = checks.map((check) => [check.number, checkName(check), checkConditions(check)].join("  ").trimEnd());
    const off = !readHookSettings(supportFolder()).hooks.includes("checks");
    return [...lines, ...(off ? ["They do not run until you enter: debrief hooks enable checks"] : [])].join("\n");
  });
}

function change(options: CommonOptions, edit: (checks: Check[]) => Check[]): void {
  updateRepositorySettings(supportFolder(), projectFolder(options), ({ checks }) => ({ checks: edit(checks) }));
  list(options);
}

function add(options: AddOptions): void {
  if (options.changed === undefined && options.run === undefined)
    throw new Refusal("Give --changed GLOB or --run COMMAND.");
  const added = checkFrom(options);
  const isSame = (check: Check) => checkName(check) === checkName(added) && check.when === added.when;
  change(options, (checks) =>
    checks.some(isSame) ? checks.map((check) => (isSame(check) ? added : check)) : [...checks, added],
  );
}

function remove(which: string | undefined, options: CommonOptions & { all?: boolean }): void {
  const isMeant = (check: Check, index: number, checks: Check[]) =>
    which === undefined
      ? options.all || checks.length === 1
      : [String(index + 1), "run" in check ? check.run : check.changed].includes(which);
  if (!checksOf(options).some(isMeant) && !options.all) {
    throw new Refusal("Name a check by its number, command or glob. `debrief checks list` shows them.");
  }
  change(options, (checks) => checks.filter((check, index) => !isMeant(check, index, checks)));
}

export function addCheckCommands(program: Command): void {
  const checks = program.command("checks").description('what "done" means in this project');
  defineCommand(checks, "list", "list them").action(list);
  defineCommand(checks, "add", "add a check, for turns that changed the project's files")
    .addOption(new Option("--changed <glob>", "a matching file must have changed").conflicts(["run", "seconds"]))
    .option("--run <command>", "a command must exit 0")
    .option("--when <glob>", "only for turns that changed a matching file")
    .addOption(new Option("--every-turn", "also for turns that changed nothing").conflicts("when"))
    .option("--seconds <n>", `the command's time limit (default: ${CHECK_SECONDS})`, Number)
    .action(add);
  defineCommand(checks, "remove [check]", "remove a check, by its number, command or glob")
    .option("--all", "remove every check")
    .action(remove);
}
