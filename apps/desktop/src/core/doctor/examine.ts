import { existsSync } from "node:fs";
import { type Memory, maskSecrets, storeProblems, supportPaths } from "@debrief/briefs";
import { readHookSettings } from "@debrief/hook";
import { agents } from "@debrief/settings-installer";
import type { Examination } from "../../contract/doctor.ts";
import { withHooks } from "../connection/kit.ts";
import { installScripts } from "../connection/scripts.ts";
import type { Setup } from "../connection/setup.ts";
import { connectedTargets } from "../connection/status.ts";
import { nameOf, type Target } from "../connection/target.ts";
import { entryProblems } from "./entries.ts";
import { commandProblems, judgeProblems, settingsProblems, sharedEntryProblems } from "./hooks.ts";
import type { Problem } from "./problem.ts";
import { hookFailure, serverFailure } from "./proof.ts";
import { scriptProblems } from "./scripts.ts";
import { shellProblems } from "./shells.ts";

export interface Patient {
  setup: Setup;
  memory: Memory;
  /** The repositories whose own settings and commands are looked at. */
  folders: string[];
  /** Also start programs, and read the whole store. */
  thorough: boolean;
}

/** One thing that Doctor looked at, and what to say if it has no problem. */
interface Test {
  problems: Problem[];
  passed?: string;
}

function proofs(setup: Setup, targets: Target[]): Promise<Test[]> {
  const asks = readHookSettings(setup.home).hooks.includes("report");
  const hooked = new Set(targets.flatMap(({ agent }) => (asks && withHooks(agent)) || []));
  const repair = () => installScripts(setup, { recheck: true });
  async function proof(failure: Promise<string | undefined>, passed: string): Promise<Test> {
    const message = await failure;
    return { problems: message ? [{ message, repair }] : [], passed };
  }
  return Promise.all([
    ...[...hooked].map((agent) =>
      proof(hookFailure(setup, agent), `The hook for ${agents[agent].name} asked for the report of a test brief.`),
    ),
    proof(serverFailure(setup), "The memory server answers."),
    shellProblems(setup).then((problems) => ({ problems })),
  ]);
}

function storeTest(memory: Memory): Test[] {
  const { memory: records, inbox } = supportPaths(memory.home);
  if (![records, inbox].some(existsSync)) return [];
  const problems = storeProblems(memory).map(({ path, message }) => ({
    message: `${path} is left out of memory. ${message}`,
  }));
  if (memory.isDiskUnwritable) {
    problems.push({ message: `The disk of ${memory.home} is full or read-only, so no report can be saved.` });
  }
  return [{ problems, passed: "Every file of the memory can be read." }];
}

async function runTests({ setup, memory, folders, thorough }: Patient): Promise<Test[]> {
  const targets = connectedTargets(setup, folders);
  const scripts = targets.length > 0 ? await scriptProblems(setup, thorough) : [];
  return [
    ...targets.map((target) => ({
      problems: entryProblems(setup, target, folders),
      passed: `${nameOf(target)} is connected.`,
    })),
    { problems: scripts, passed: targets.length > 0 ? "Debrief's scripts are current." : "No agent is connected." },
    ...(thorough && targets.length > 0 ? await proofs(setup, targets) : []),
    { problems: settingsProblems(setup, folders) },
    { problems: sharedEntryProblems(setup, folders) },
    { problems: commandProblems(setup, folders) },
    { problems: judgeProblems(setup) },
    ...(thorough ? storeTest(memory) : []),
  ];
}

export async function examine(patient: Patient): Promise<Examination> {
  const tests = await runTests(patient);
  const all = tests.flatMap(({ problems }) => problems);
  // Two tests may meet one broken file. The longer message says more.
  const isRepeat = ({ message }: Problem, index: number) =>
    all.some((other, at) => other.message.startsWith(message) && (other.message !== message || at < index));
  return {
    problems: all
      .filter((problem, index) => !isRepeat(problem, index))
      .map(({ message, repair }) => ({ message: maskSecrets(message), repairable: Boolean(repair) })),
    passed: tests.flatMap(({ problems, passed }) => (problems.length === 0 && passed) || []),
  };
}

/** Tries every repair, and returns the problems that it took on and why any repair was refused. */
export async function repair(patient: Patient): Promise<{ tried: string[]; refusals: string[] }> {
  const problems = (await runTests(patient)).flatMap((test) => test.problems).filter((problem) => problem.repair);
  const refusals = new Set<string>();
  for (const problem of problems) await problem.repair?.().catch((error: Error) => refusals.add(error.message));
  return { tried: problems.map(({ message }) => maskSecrets(message)), refusals: [...refusals] };
}
