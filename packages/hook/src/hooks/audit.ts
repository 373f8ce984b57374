// Which instruction files a session loaded. They load before any brief arrives, so every session's are noted for a while.
import { appendFileSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder, statePath, statOf } from "@debrief/briefs/lite";
import type { AgentEvent } from "../events.ts";
import { jsonLines } from "../json.ts";
import type { LoadedInstructions } from "../model.ts";
import { removeOld, sessionName } from "../turn/sessions.ts";

const pathsOf = (home: string, session: string) => ({
  kept: statePath(home, "instructions", "kept", `${sessionName(session)}.jsonl`),
  recent: statePath(home, "instructions", "recent", `${sessionName(session)}.jsonl`),
});

const contentOf = (path: string) => (statOf(path) ? readFileSync(path, "utf8") : "");

/** Appended, since the agent runs this hook for several files at once. */
function append(path: string, lines: string): void {
  makeFolder(dirname(path));
  appendFileSync(path, lines, { mode: 0o600 });
}

export function recordInstructions(home: string, { session, loaded }: AgentEvent<"instructions">): undefined {
  const { kept, recent } = pathsOf(home, session);
  if (!statOf(recent)) removeOld(dirname(recent));
  if (loaded.path) append(statOf(kept) ? kept : recent, `${JSON.stringify(loaded)}\n`);
}

/** The session got a brief, so its list is kept for good. */
export function keepInstructions(home: string, session: string): void {
  const { kept, recent } = pathsOf(home, session);
  if (!statOf(kept)) append(kept, contentOf(recent));
}

/** Each file once, with the reason for which it was first loaded. Empty if `audit` was off. */
export function loadedInstructions(home: string, session: string): LoadedInstructions[] {
  const loaded = Object.values(pathsOf(home, session)).flatMap((path) =>
    jsonLines<LoadedInstructions>(contentOf(path)),
  );
  return loaded.filter(({ path }, place) => loaded.findIndex((other) => other.path === path) === place);
}
