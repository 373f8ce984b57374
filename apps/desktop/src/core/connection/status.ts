import { existsSync, realpathSync } from "node:fs";
import {
  AGENT_IDS,
  type AgentId,
  agents,
  type Inspection,
  inspectConnection,
  wasConnectedHere,
} from "@debrief/settings-installer";
import type { ConnectionRow } from "../../contract/settings.ts";
import { connectionFor } from "./kit.ts";
import { programsNamed } from "./programs.ts";
import { type Setup, stateFolder } from "./setup.ts";
import { allTargets, idOf, placeOf, type Target, userTarget } from "./target.ts";

export const inspect = (setup: Setup, target: Target): Inspection =>
  inspectConnection(stateFolder(setup), connectionFor(setup, target));

/** The repositories in `folders` are searched too: one that was renamed, or outlived our records, is not on record. */
export function connectedTargets(setup: Setup, folders: string[] = []): Target[] {
  const known = allTargets(setup);
  const unrecorded = folders
    .filter((folder) => folder !== realpathSync(setup.userHome))
    .flatMap((project) => AGENT_IDS.map((agent) => ({ ...userTarget(setup, agent), project })))
    .filter((target) => !known.some(({ agent, project }) => agent === target.agent && project === target.project))
    .filter((target) => wasConnectedHere(connectionFor(setup, target)));
  return [...known, ...unrecorded].filter((target) => inspect(setup, target).state !== "off");
}

export function isInstalled(setup: Setup, id: AgentId): boolean {
  const { folder, program } = agents[id];
  return existsSync(folder(placeOf(setup, userTarget(setup, id)))) || programsNamed(program, setup).length > 0;
}

export function connectionRow(setup: Setup, target: Target): ConnectionRow {
  const { agent, project, relocated } = target;
  const { state, findings, obstacles, refusal } = inspect(setup, target);
  const id = idOf(setup, target);
  return {
    id,
    agent,
    name: agents[agent].name,
    place: id === agent ? undefined : (project ?? relocated ?? agents[agent].folder(placeOf(setup, target))),
    on: state !== "off" && !refusal && findings.every(({ kind }) => kind !== "missing"),
    broken: state === "broken",
    found: state !== "off" || isInstalled(setup, agent),
    obstacle: obstacles[0]?.brief,
    refusal: refusal?.summary,
  };
}
