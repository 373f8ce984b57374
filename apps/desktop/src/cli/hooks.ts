import { createInterface } from "node:readline/promises";
import { checkoutOf, Refusal } from "@debrief/briefs";
import {
  type Formatter,
  HOOK_NAMES,
  type HookName,
  repositorySettings,
  SECRET_MODES,
  type SecretMode,
  updateRepositorySettings,
} from "@debrief/hook";
import { type Command, Option } from "commander";
import { HOOK_WORDS } from "../contract/settings-words.ts";
import { choicesInForce } from "../core/connection/kit.ts";
import { currentSetup, type Setup } from "../core/connection/setup.ts";
import { formatterFrom } from "../core/switchboard/commands.ts";
import { unconfirmedFormatters } from "../core/switchboard/formatters.ts";
import {
  findOtherHook,
  otherHookRow,
  otherHooks,
  restoreParked,
  switchOtherHook,
} from "../core/switchboard/other-hooks.ts";
import { switchHook } from "../core/switchboard/switches.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";

interface Options extends CommonOptions {
  yes?: boolean;
  mode?: SecretMode;
  subagents?: boolean;
  condition?: string;
  command?: string;
  extensions?: string;
  here?: boolean;
}

const OPTION_OWNERS = {
  mode: "secrets",
  subagents: "checks",
  condition: "judge",
  command: "format",
  extensions: "format",
  here: "format",
};

const rootOf = (options: CommonOptions) => checkoutOf(projectFolder(options)).root;

const formatterLine = ({ command, extensions }: Formatter) => `${command}  (${extensions.join(" ") || "every file"})`;

function list(options: CommonOptions): void {
  const setup = currentSetup();
  const { hooks, secrets, checkSubagents, judge } = choicesInForce(setup);
  const details: Partial<Record<HookName, string[]>> = {
    secrets: [`mode: ${secrets}`],
    format: repositorySettings(setup.home, rootOf(options)).formatters.map(formatterLine),
    checks: checkSubagents ? ["also when a subagent stops"] : [],
    judge: [`condition: ${judge ?? "not known; give it again with --condition"}`],
  };
  const ours = HOOK_NAMES.map((name) => {
    const enabled = hooks.includes(name);
    return { name, enabled, ours: true, about: HOOK_WORDS[name].about, details: (enabled && details[name]) || [] };
  });
  const others = otherHooks(setup, [rootOf(options)])
    .map(otherHookRow)
    .map(({ id, on, name, when, file, problems }) => ({
      ...{ name: id, enabled: on, ours: false },
      ...{ about: `${name}, ${when}`, details: [file, ...problems] },
    }));
  const lines = (rows: typeof others) =>
    rows.flatMap(({ name, enabled, about, details }) => [
      `${name.padEnd(8)}  ${enabled ? "on " : "off"}  ${about}`,
      ...details.map((detail) => " ".repeat(15) + detail),
    ]);
  const heading = others.length > 0 ? ["", "Your other hooks in Claude Code:"] : [];
  print(options, [...ours, ...others], () => [...lines(ours), ...heading, ...lines(others)].join("\n"));
}

async function confirms(question: string, options: Options): Promise<boolean> {
  if (options.yes || options.json || !process.stdin.isTTY) return Boolean(options.yes);
  const terminal = createInterface(process.stdin, process.stderr);
  return /^y/i.test(await terminal.question(`${question} [y/N] `).finally(() => terminal.close()));
}

/** Sets this project's formatter: the one that the user gave, or those suggested that they confirm. */
async function chooseFormatters(setup: Setup, options: Options, given: Formatter | undefined): Promise<string[]> {
  const root = rootOf(options);
  const suggested = given ? [] : unconfirmedFormatters(root, repositorySettings(setup.home, root).formatters);
  const offer = suggested.map((formatter) => `  ${formatterLine(formatter)}`).join("\n");
  const accepted = suggested.length > 0 && (await confirms(`${offer}\nRun that on each edited file here?`, options));
  const added = given ? [given] : accepted ? suggested : [];
  const isReplaced = ({ extensions }: Formatter) => String(extensions) === String(given?.extensions);
  if (added.length > 0) {
    updateRepositorySettings(setup.home, root, ({ formatters }) => ({
      formatters: [...added, ...formatters.filter((formatter) => !isReplaced(formatter))],
    }));
  }
  const running = repositorySettings(setup.home, root).formatters.map((each) => `Runs here: ${formatterLine(each)}`);
  if (suggested.length > 0 && !accepted) return [...running, `Suggested, and not run until you add --yes:\n${offer}`];
  return running.length > 0 ? running : ["This project has no formatter yet. Name one with --command."];
}

async function switchOurs(setup: Setup, name: HookName, on: boolean, options: Options): Promise<string[]> {
  const { mode: secrets, subagents: checkSubagents, condition: judge, command, extensions = "" } = options;
  if (options.here) {
    updateRepositorySettings(setup.home, rootOf(options), () => ({ formatters: [] }));
    return ["This project no longer has a formatter."];
  }
  if (extensions && command === undefined) throw new Refusal("--extensions goes with --command.");
  const given = command === undefined ? undefined : formatterFrom({ command, extensions: [extensions] });
  const agents = await switchHook(setup, { name, on, secrets, checkSubagents, judge });
  const notes = [`The ${name} hook is ${on ? "on" : "off"}.`];
  if (!on) return notes;
  if (agents.length === 0) notes.push("It takes effect once you run `debrief connect`.");
  if (name === "judge") notes.push("It asks a model at every stop, which spends tokens.");
  return name === "format" ? [...notes, ...(await chooseFormatters(setup, options, given))] : notes;
}

async function switchOther(setup: Setup, id: string, on: boolean, options: Options): Promise<string[]> {
  const hook = findOtherHook(setup, [rootOf(options)], id);
  const confirmed = hook.tracked && (await confirms(`Git tracks ${hook.file.path}. Change it?`, options));
  await switchOtherHook(setup, hook, on, confirmed);
  const { name } = otherHookRow(hook);
  return [
    on ? `${name} is back in ${hook.file.path}.` : `${name} is parked. To put it back: debrief hooks enable ${id}`,
  ];
}

async function setHook(name: string, on: boolean, options: Options): Promise<void> {
  const stray = Object.entries(OPTION_OWNERS).find(([option, owner]) => option in options && owner !== name);
  if (stray) throw new Refusal(`--${stray[0]} is an option of the ${stray[1]} hook.`);
  const ours = HOOK_NAMES.find((known) => known === name);
  const notes = await (ours
    ? switchOurs(currentSetup(), ours, on, options)
    : switchOther(currentSetup(), name, on, options));
  print(options, { name, enabled: on, notes }, () => notes.join("\n"));
}

export function addHookCommands(program: Command): void {
  const hooks = program.command("hooks").description("switch Debrief's hooks, and park your own");
  const NAME = `${HOOK_NAMES.join(", ")}, or the id of one of your own`;
  const TRACKED = "change a file even if git tracks it";
  defineCommand(hooks, "list", "list Debrief's hooks and your own").action(list);
  defineCommand(hooks, "enable <name>", `switch a hook on: ${NAME}`)
    .addOption(new Option("--mode <mode>", "secrets: what to do with a command that has one").choices(SECRET_MODES))
    .option("--subagents", "checks: also when a subagent stops")
    .option("--no-subagents", "checks: only when the agent itself stops")
    .option("--condition <text>", "judge: what must be true before the agent stops")
    .option("--command <command>", "format: this project's formatter; the file is added as its last argument")
    .option("--extensions <endings>", "format: the files that --command is for, such as ts,tsx")
    .option("--yes", `accept the suggested formatter, or ${TRACKED}`)
    .action((name, options) => setHook(name, true, options));
  defineCommand(hooks, "disable <name>", `switch a hook off: ${NAME}`)
    .option("--here", "format: only remove this project's formatters")
    .option("--yes", TRACKED)
    .action((name, options) => setHook(name, false, options));
  defineCommand(hooks, "restore", "put back every hook of yours that is parked")
    .option("--yes", TRACKED)
    .action(async (options: Options) => {
      const restored = await restoreParked(currentSetup(), Boolean(options.yes));
      print(
        options,
        restored,
        () => restored.map(({ name, file }) => `${name} is back in ${file}.`).join("\n") || "No hook is parked.",
      );
    });
}
