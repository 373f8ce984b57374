import { isSameConnection } from "./connect.ts";
import { readConfig, realPathOf } from "./files/read.ts";
import { handlersIn } from "./formats/hooks-part.ts";
import { openJson } from "./formats/json-file.ts";
import { isTracked } from "./git.ts";
import { isObject } from "./json/parse.ts";
import { readLedger } from "./ledger.ts";
import type { ConfigFile, Connection, HookEntry, Kit, Obstacle } from "./model.ts";
import { isOurHandler } from "./ownership.ts";
import { isInside, type Plan, planConnection } from "./plan.ts";
import { ConfigRefusal, ifPossible } from "./refusal.ts";

export interface Inspection {
  /** `broken`: some of our entries are not as they should be, or all of them vanished without a disconnect. */
  state: "on" | "off" | "broken";
  /** Whether this machine connected it. */
  known: boolean;
  findings: Plan["findings"];
  obstacles: Obstacle[];
  /** Why connecting would be refused. */
  refusal?: ConfigRefusal;
}

/** A file that does not parse can still be seen to name our scripts. */
function holdsOurs({ path, edit }: ConfigFile, { marks, server }: Kit): boolean {
  let text: string | null = null;
  try {
    text = readConfig(path);
    return edit(text, undefined, false).hadOurs;
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    return [marks.script, server.script].some((script) => text?.includes(script));
  }
}

/** Whether a repository was connected on this machine, by its own files. Entries that git tracks are the team's. */
export function wasConnectedHere({ agent, place, kit }: Connection): boolean {
  const { project = "" } = place;
  const holding = agent.files(place, kit).filter((file) => isInside(project, file.path) && holdsOurs(file, kit));
  const isLocal = ({ path }: ConfigFile) => isInside(realPathOf(project), realPathOf(path)) && !isTracked(path);
  return holding.length > 0 && holding.every(isLocal);
}

/** Our hooks in one of Claude Code's settings files, if it can be read. */
export function ourHooksIn(path: string, marks: Kit["marks"]): HookEntry[] {
  const all = ifPossible(() => handlersIn(openJson(path, readConfig(path)))) ?? [];
  return all.flatMap(({ event, handler }) =>
    isObject(handler) && isOurHandler(handler, marks) ? { event, handler } : [],
  );
}

export const obstaclesOf = ({ agent, place, kit }: Connection): Obstacle[] =>
  ifPossible(() => agent.obstacles?.(place, kit)) ?? [];

/** What the agent's files really say. */
export function inspectConnection(stateFolder: string, connection: Connection): Inspection {
  const { agent, place, kit } = connection;
  const ledger = readLedger(stateFolder);
  const known = ledger.connections.some((candidate) => isSameConnection(candidate, connection));
  try {
    const { findings, hadOurs } = planConnection(connection, true, ledger);
    if (!known && !hadOurs) return { state: "off", known, findings: [], obstacles: [] };
    const obstacles = agent.obstacles?.(place, kit) ?? [];
    return { state: findings.length > 0 ? "broken" : "on", known, findings, obstacles };
  } catch (refusal) {
    if (!(refusal instanceof ConfigRefusal)) throw refusal;
    const connected = known || agent.files(place, kit).some((file) => holdsOurs(file, kit));
    return { state: connected ? "broken" : "off", known, findings: [], obstacles: [], refusal };
  }
}
