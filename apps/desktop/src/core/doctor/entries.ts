import { hookEntries } from "@debrief/hook/install";
import { agents, type Inspection, obstaclesOf, readLedger } from "@debrief/settings-installer";
import { connect, disconnect } from "../connection/connect.ts";
import { isGone } from "../connection/everywhere.ts";
import { connectionFor, currentChoices, understands, withHooks } from "../connection/kit.ts";
import { remembered } from "../connection/remembered.ts";
import { type Setup, stateFolder } from "../connection/setup.ts";
import { inspect } from "../connection/status.ts";
import { idOf, nameOf, type Target } from "../connection/target.ts";
import { inWords, type Problem } from "./problem.ts";

type Finding = Inspection["findings"][number];

const FAULTS: Record<Finding["kind"] | "misplaced", (things: string) => string> = {
  missing: (things) => `is missing ${things}`,
  doubled: (things) => `has ${things} more than once`,
  outdated: (things) => `has an outdated entry for ${things}`,
  unwanted: (things) => `still has ${things}, which is no longer wanted`,
  misplaced: (things) => `is the wrong file for ${things}`,
};

function findingProblems(setup: Setup, target: Target, findings: Finding[]): Problem[] {
  const faultOf = ({ kind, misplaced }: Finding) => (misplaced ? "misplaced" : kind);
  return [...Map.groupBy(findings, ({ file }) => file)].map(([file, inFile]) => {
    const faults = [...Map.groupBy(inFile, faultOf)].map(([fault, group]) =>
      FAULTS[fault](inWords(group.map(({ what }) => what))),
    );
    return { message: `${nameOf(target)}: ${file} ${faults.join(", and ")}.`, repair: () => connect(setup, target) };
  });
}

function tooOld(setup: Setup, target: Target): Problem[] {
  const agent = withHooks(target.agent);
  const version = remembered(setup).versions?.[target.agent];
  const unknown = (agent ? hookEntries(setup, agent, currentChoices(setup)) : [])
    .filter((entry) => !understands(target.agent, version, entry))
    .map(({ event, handler }) => (handler.type === "prompt" ? "the judge" : `the ${event} hook`));
  const message = `${agents[target.agent].name} ${version} is too old for ${inWords(unknown)}. Update it, then repair.`;
  return unknown.length > 0 ? [{ message, repair: () => connect(setup, target) }] : [];
}

/** What is wrong with one connection's entries, and what keeps its agent from using them in these folders. */
export function entryProblems(setup: Setup, target: Target, folders: string[]): Problem[] {
  const takeOut = () => disconnect(setup, target);
  if (isGone(target)) return [{ message: `${nameOf(target)} is connected, but that folder is gone.`, repair: takeOut }];
  const known = readLedger(stateFolder(setup)).connections.find((each) => idOf(setup, each) === idOf(setup, target));
  if (known?.unfinished === "off")
    return [{ message: `Disconnecting ${nameOf(target)} was interrupted.`, repair: takeOut }];

  const { refusal, findings, obstacles } = inspect(setup, target);
  if (refusal) return [{ message: refusal.summary }];
  // A project's settings can switch off what the user's settings have on.
  const connection = connectionFor(setup, target);
  const inProjects = (target.project ? [] : folders).flatMap((project) =>
    obstaclesOf({ ...connection, place: { ...connection.place, project } }),
  );
  return [
    ...findingProblems(setup, target, findings),
    ...tooOld(setup, target),
    ...[...obstacles, ...inProjects].map(({ message }) => ({ message })),
  ];
}
