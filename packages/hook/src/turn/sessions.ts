// A file per session that has had a brief, or is in a checked turn. The launcher goes by whether it exists.
import { listFolder, readJson, removePath, statePath, statOf, withLock, writeJson } from "@debrief/briefs/lite";
import type { Whereabouts } from "../agents/adapter.ts";
import type { Agent } from "../model.ts";
import { isWorthKeeping, type TurnState } from "./state.ts";

const FORMAT = 1;

export interface Session extends Whereabouts {
  id: string;
  agent: Agent;
  folder: string;
  /** Those of the latest events, for an agent that may repeat one. */
  keys: string[];
  /** Digests of the scheduled prompts. Nothing in their events tells them from the person's. */
  scheduled?: string[];
  state: TurnState;
}

export const sessionsFolder = (home: string) => statePath(home, "turns");

/** Ids are UUIDs, which this leaves as they are. Anything else must still be one harmless file name. */
export const sessionName = (id: string) =>
  id.replace(/[^\w-]/g, (symbol) => `%${symbol.charCodeAt(0).toString(16)}`).slice(0, 200);

const sessionPath = (home: string, id: string) => statePath(home, "turns", `${sessionName(id)}.json`);

export function readSessionAt(path: string): Session | undefined {
  const session = readJson<Session & { format: number }>(path);
  return session?.format === FORMAT && Array.isArray(session.state?.sent) ? session : undefined;
}

export const sessionPaths = (home: string) =>
  listFolder(sessionsFolder(home)).flatMap(({ name }) =>
    name.endsWith(".json") ? statePath(home, "turns", name) : [],
  );

export function writeSession(home: string, session: Session): void {
  if (isWorthKeeping(session.state)) writeJson(sessionPath(home, session.id), { ...session, format: FORMAT });
  else removePath(sessionPath(home, session.id));
}

export const readSession = (home: string, id: string) => readSessionAt(sessionPath(home, id));

/** A prompt can be sent while the stop hook runs, and Cursor runs two entries at once. */
export const withSession = <T>(home: string, id: string, work: (session: Session | undefined) => T): T =>
  withLock(statePath(home, "locks", sessionName(id)), () => work(readSession(home, id)));

/** As long as Claude Code keeps a session for resuming. */
const KEPT_MS = 30 * 24 * 3_600_000;

export function removeOld(folder: string): void {
  const now = Date.now();
  for (const { name } of listFolder(folder)) {
    const path = `${folder}/${name}`;
    if (now - (statOf(path)?.mtimeMs ?? now) > KEPT_MS) removePath(path);
  }
}
