import { existsSync } from "node:fs";
import { type AgentId, agents, type Inspection, inspectConnection } from "@debrief/settings-installer";
import type { ConnectionRow } from "../../contract/settings.ts";
import { connectionFor } from "./kit.ts";
import { programsNamed } from "./programs.ts";
import { type Setup, stateFolder } from "./setup.ts";
import { allTargets, idOf, placeOf, type Target, userTarget } from "./target.ts";

export const inspect = (setup: Setup, target: Target): Inspection =>
  inspectConnection(stateFolder(setup), connectionFor(setup, target));

export const connectedTargets = (setup: Setup) =>
  allTargets(setup).filter((target) => inspect(setup, target).state !== "off");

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
