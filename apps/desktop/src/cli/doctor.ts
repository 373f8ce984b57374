import { checkoutOf, Refusal } from "@debrief/briefs";
import { HOOK_NAMES, latestDecisions } from "@debrief/hook";
import { type Command, Option } from "commander";
import { problemCount } from "../contract/settings-words.ts";
import { currentSetup } from "../core/connection/setup.ts";
import { examine, repair } from "../core/doctor/examine.ts";
import { tryHook } from "../core/doctor/trial.ts";
import { findOtherHook } from "../core/switchboard/other-hooks.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { openStore } from "./memory.ts";

interface Options extends CommonOptions {
  fix?: boolean;
  test?: string;
  log?: true | string;
}

const SHOWN_DECISIONS = 40;

const foldersOf = (options: Options) => [checkoutOf(projectFolder(options)).root];

async function checkUp(options: Options): Promise<void> {
  const patient = { setup: currentSetup(), memory: openStore(), folders: foldersOf(options), thorough: true };
  const { tried, refusals } = options.fix ? await repair(patient) : { tried: [], refusals: [] };
  const { passed, problems: found } = await examine(patient);
  const repaired = tried.filter((message) => !found.some((problem) => problem.message === message));
  const problems = [...found, ...refusals.map((message) => ({ message, repairable: false }))];
  if (problems.length > 0) process.exitCode = 1;
  const canFix = !options.fix && problems.some(({ repairable }) => repairable);
  print(options, { problems, repaired, passed }, () =>
    [
      ...repaired.map((message) => `repaired  ${message}`),
      ...passed.map((message) => `ok        ${message}`),
      ...problems.map(({ message }) => `problem   ${message}`),
      "",
      `Doctor found ${problemCount(problems)}.${canFix ? " `debrief doctor --fix` repairs those that are Debrief's own." : ""}`,
    ].join("\n"),
  );
}

async function testHook(id: string, options: Options): Promise<void> {
  if (HOOK_NAMES.some((name) => name === id)) {
    throw new Refusal(
      `The ${id} hook is Debrief's own, which \`debrief doctor\` checks. --test is for your other hooks.`,
    );
  }
  const setup = currentSetup();
  const trial = await tryHook(setup, findOtherHook(setup, foldersOf(options), id), foldersOf(options)[0]);
  const { input, code, stdout, stderr, verdict, warnings } = trial;
  if (warnings.length > 0) process.exitCode = 1;
  const facts = Object.entries({ input, exit: String(code ?? "none"), stdout, stderr }).filter(([, text]) => text);
  const lines = facts.map(([name, text]) => `${name.padEnd(8)}${text.trim().replaceAll("\n", `\n${" ".repeat(8)}`)}`);
  print(options, trial, () => [...lines, "", verdict, ...warnings].join("\n"));
}

function showLog(about: true | string, options: Options): void {
  const all = latestDecisions(currentSetup().home);
  const decisions =
    about === true
      ? all.slice(0, SHOWN_DECISIONS)
      : all.filter(({ briefs, session }) => briefs.includes(about) || session.startsWith(about));
  const lines = decisions
    .toReversed()
    .map(({ at, agent, session, moment, briefs, decision }) =>
      [at, agent, session.slice(0, 8), moment, decision, ...briefs].join("  "),
    );
  const nothing =
    about === true
      ? "The hook has logged nothing. It logs only sessions that had a brief or a check."
      : `The hook has logged nothing about ${about} lately. It sees a brief only if that is pasted whole, with its last sentence, into a connected agent.`;
  print(options, decisions.toReversed(), () => lines.join("\n") || nothing);
}

export function addDoctorCommand(program: Command): void {
  defineCommand(program, "doctor", "find what keeps agents from reporting; exits 1 while a problem remains")
    .option("--fix", "repair what is Debrief's own")
    .addOption(
      new Option("--test <hook>", "run one of your hooks on a sample event; ids are in `hooks list`").conflicts("fix"),
    )
    .addOption(
      new Option("--log [id]", "the hook's latest decisions, or all about a brief or session").conflicts([
        "fix",
        "test",
      ]),
    )
    .action((options: Options) => {
      if (options.test !== undefined) return testHook(options.test, options);
      return options.log ? showLog(options.log, options) : checkUp(options);
    });
}
