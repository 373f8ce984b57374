import { z } from "zod";
import { id, type Methods, nothing, typed } from "./method.ts";

/** One agent in one place, as its files really are. The id of an agent's usual place is the agent's own. */
export interface ConnectionRow {
  id: string;
  agent: string;
  name: string;
  /** The repository or the config folder, for a connection that is not in the agent's usual place. */
  place?: string;
  /** Whether all of our entries are there. */
  on: boolean;
  /** Some entry is missing, doubled or out of date. */
  broken: boolean;
  found: boolean;
  /** A few words on what keeps a connection from working. */
  obstacle?: string;
  /** Why its files cannot be changed. */
  refusal?: string;
}

export interface ShownChange {
  path: string;
  diff: string;
}

/** What a switch would do to the files: add to those of an agent that is off, or take from one that is on. */
export interface ConnectionPreview {
  id: string;
  name: string;
  connecting: boolean;
  changes: ShownChange[];
  refusal?: string;
}

export interface Connections {
  rows: ConnectionRow[];
}

export const settingChange = <Input extends z.ZodType>(input: Input) => ({
  input,
  result: nothing,
  emits: "settings.changed",
});

export const settingsMethods = {
  "agents.list": { input: nothing, result: typed<Connections>() },
  "agents.preview": { input: nothing, result: typed<ConnectionPreview[]>() },
  "agents.set": settingChange(z.object({ connection: id, on: z.boolean() })),
  /** On connects what was connected before or, the first time, every agent that was found. */
  "agents.setAll": settingChange(z.boolean()),
  /** Takes Debrief out of every agent, scripts included. The memory stays. Says whether any was connected. */
  "agents.removeAll": { ...settingChange(nothing), result: z.boolean() },
  /** By agent. */
  "agents.lastReports": { input: nothing, result: z.record(z.string(), z.string()) },
  /** Claude Code's config folder, if it is not the usual one. */
  "agents.claudeFolder": { input: nothing, result: z.string().nullable() },
  /** A path is taken only as the user typed it. An empty one stands for the usual folder. */
  "agents.setClaudeFolder": settingChange(z.string().max(4096)),
  /** The server's entry for any other MCP client. */
  "agents.snippet": { input: nothing, result: z.string() },
} satisfies Methods;

export const settingsEvents = {
  /** Debrief has changed a connection or a hook. */
  "settings.changed": nothing,
  /** Some program has written an agent's config. Claude Code does so many times in a session. */
  "config.changed": nothing,
};
