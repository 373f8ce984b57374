import { existsSync } from "node:fs";
import { type AgentId, type Inspection, inspectConnection } from "@debrief/settings-installer";
import { programsNamed } from "./programs.ts";
import { type Setup, stateFolder } from "./setup.ts";
import { connectionFor, type Target, userTarget } from "./target.ts";

export const inspect = (setup: Setup, target: Target): Inspection =>
  inspectConnection(stateFolder(setup), connectionFor(setup, target));

export function isInstalled(setup: Setup, id: AgentId): boolean {
  const { agent, place } = connectionFor(setup, userTarget(setup, id));
  return existsSync(agent.folder(place)) || programsNamed(agent.program, setup).length > 0;
}
