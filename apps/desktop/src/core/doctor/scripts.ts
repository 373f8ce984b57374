import { basename } from "node:path";
import { supportPaths } from "@debrief/briefs/lite";
import { isFile } from "../connection/programs.ts";
import { remembered } from "../connection/remembered.ts";
import { inOrder, isSuitable } from "../connection/runtimes.ts";
import { installScripts, staleScripts } from "../connection/scripts.ts";
import type { Setup } from "../connection/setup.ts";
import { inWords, type Problem } from "./problem.ts";

/** The scripts that agents start, and the runtime that they start them on. */
export async function scriptProblems(setup: Setup, thorough: boolean): Promise<Problem[]> {
  const faults = Map.groupBy(staleScripts(setup), ({ path }) => (isFile(path) ? "outdated or damaged" : "missing"));
  const messages = [...faults].map(([fault, scripts]) => {
    const names = inWords(scripts.map(({ path }) => basename(path)));
    return `In ${supportPaths(setup.home).bin}, ${names} ${scripts.length > 1 ? "are" : "is"} ${fault}.`;
  });
  const { runtimes = { nodes: [] } } = remembered(setup);
  const [runtime] = inOrder(runtimes);
  if (runtime && !isFile(runtime)) messages.push(`The runtime that the hook starts on, ${runtime}, is gone.`);
  else if (runtime && thorough && runtime !== runtimes.app && !(await isSuitable(runtime, setup))) {
    messages.push(`The runtime that the hook starts on, ${runtime}, is too old or no longer works.`);
  }
  const repair = () => installScripts(setup, { recheck: true });
  return messages.map((message) => ({ message, repair }));
}
