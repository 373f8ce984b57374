import { isSameConnection } from "./connect.ts";
import { readLedger } from "./ledger.ts";
import type { Connection, Obstacle } from "./model.ts";
import { type Plan, planConnection } from "./plan.ts";
import { ConfigRefusal } from "./refusal.ts";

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
    return { state: known ? "broken" : "off", known, findings: [], obstacles: [], refusal };
  }
}
