// What happens in an agent, in words that are the same for every agent.
import type { Fields } from "./json.ts";
import type { Agent, HookSettings, LoadedInstructions } from "./model.ts";

export interface Origin {
  session: string;
  folder: string;
  transcript?: string;
  /** False when no person reads along, as under `claude -p`. */
  attended: boolean;
  /** Set by an agent that may give us one event twice, to the same value both times. */
  key?: string;
}

export interface Prompt {
  moment: "prompt";
  /** The agent's id for the running turn. Without ids, each prompt of a person begins a turn. */
  turn?: string;
  text: string;
  /** False for what the agent tells itself, such as that a background task ended. */
  byPerson: boolean;
  /** The background task whose end it announces. */
  subagent?: string;
  /** Undefined if it cannot be told, and then the turn stays as it was. */
  planning?: boolean;
}

export interface Stop {
  moment: "stop";
  turn?: string;
  answer: string;
  /** Some hook has already kept this turn going. */
  blocked: boolean;
  planning?: boolean;
  /** Ids of the subagents that are still running. */
  subagents: string[];
  /** The prompts that the agent will send itself on a schedule. */
  scheduled?: string[];
  /** The turn was cut off, by the person or by an error. */
  aborted?: boolean;
}

export type Happening =
  | Prompt
  | Stop
  | { moment: "subagent-stop"; blocked: boolean }
  | { moment: "end" }
  | { moment: "start"; source: string }
  | { moment: "command"; input: Fields }
  | { moment: "edit"; path: string }
  | { moment: "instructions"; loaded: LoadedInstructions };

export type AgentEvent<M extends Happening["moment"] = Happening["moment"]> = Origin &
  Extract<Happening, { moment: M }>;

export type Reply =
  /** Keeps the agent going, or gives it feedback on a tool call. */
  | { ask: string }
  | { context: string }
  /** No variant allows a tool call: that stays with the user's own rules. */
  | { permission: "deny" | "ask"; reason: string }
  | { input: Fields; context: string };

/** One run of the hook. */
export interface Call {
  home: string;
  agent: Agent;
  env: NodeJS.ProcessEnv;
  settings: HookSettings;
}
