import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const supportFolder = (env: NodeJS.ProcessEnv = process.env) =>
  resolve(env.DEBRIEF_HOME || join(homedir(), ".debrief"));

export const supportPaths = (home: string) => ({
  memory: join(home, "memory"),
  inbox: join(home, "inbox"),
  bin: join(home, "bin"),
  state: join(home, "state"),
  /** Every writer touches this file, so that a window needs one watch whatever the size of the store. */
  bell: join(home, "state", "bell"),
  catalog: join(home, "index", "catalog.db"),
});

export const outcomePath = (home: string, brief: string) => join(home, "inbox", brief, "outcome.md");

export const statePath = (home: string, ...parts: string[]) => join(home, "state", ...parts);
