import type { AgentEvent, Reply } from "../events.ts";
import type { Fields } from "../json.ts";
import type { Fate } from "../turn/rule.ts";
import type { Sent } from "../turn/state.ts";

/** The agent's process and transcript, as the hook last saw them. */
export interface Whereabouts {
  pid?: number;
  transcript?: string;
  /** The transcript's size when the person or the agent last sent a prompt, and the time. */
  offset: number;
  at: number;
}

/** All that differs between agents. Only the first two are needed. */
export interface Adapter {
  /** Undefined for an event that is none of our business. */
  read(payload: Fields, env: NodeJS.ProcessEnv): AgentEvent | undefined;
  /** The JSON that gives the reply to the event. */
  write(reply: Reply, payload: Fields): object;
  /** Set if the hook's parent process does not live as long as the session. */
  hasNoProcess?: boolean;
  /** For an agent that queues prompts. Others have seen a brief as soon as it is sent. */
  fateOf?(transcript: string, sent: Sent): Fate;
  /** Whether the turn ended with no stop event, by Esc or an error. */
  wasCutOff?(whereabouts: Whereabouts): boolean;
  /** Gets a file for each subagent that starts. */
  subagentsFolder?(transcript: string): string;
  endedSubagents?(transcript: string): string[];
  subagentStartedAt?(transcript: string, subagent: string): number | undefined;
}
