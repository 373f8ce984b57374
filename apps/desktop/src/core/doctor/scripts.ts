import { isFile } from "../connection/programs.ts";
import { remembered } from "../connection/remembered.ts";
import { inOrder, isSuitable } from "../connection/runtimes.ts";
import { installScripts, staleScripts } from "../connection/scripts.ts";
import type { Setup } from "../connection/setup.ts";
import type { Problem } from "./problem.ts";

/** The scripts that agents start, and the runtime that they start them on. */
export async function scriptProblems(setup: Setup, thorough: boolean): Promise<Problem[]> {
  const messages = staleScripts(setup).map(({ path }) =>
    isFile(path) ? `Debrief's script ${path} is outdated or damaged.` : `Debrief's script ${path} is missing.`,
  );
  const { runtimes = { nodes: [] } } = remembered(setup);
  const [runtime] = inOrder(runtimes);
  if (runtime && !isFile(runtime)) messages.push(`The runtime that the hook starts on, ${runtime}, is gone.`);
  else if (runtime && thorough && runtime !== runtimes.app && !(await isSuitable(runtime, setup))) {
    messages.push(`The runtime that the hook starts on, ${runtime}, is too old or no longer works.`);
  }
  const repair = () => installScripts(setup, { recheck: true });
  return messages.map((message) => ({ message, repair }));
}
