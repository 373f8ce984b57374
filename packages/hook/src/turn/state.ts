// What is remembered of an agent's session between two runs of the hook.
import type { CheckResult } from "@debrief/briefs/model";
import type { Look } from "@debrief/briefs/store";

/** A brief that wants a report. */
export interface Owed {
  brief: string;
  /** The report that it had when it arrived. Only another one answers it. */
  had: string | null;
  /** What the agent said before it was asked, with secrets masked. */
  answer?: string;
}

/** A brief in a prompt that was sent. The prompt may yet be queued, or taken back. */
export interface Sent extends Owed {
  /** The turn that was running, or that it began. */
  turn?: string;
  /** The transcript's size at the time. */
  offset: number;
  /** The prompt's size. Its row in the queue may have been written just before `offset`. */
  bytes: number;
  delivery: string;
}

/** The project when a turn began. `look` is null outside git. */
export interface Baseline {
  at: number;
  folder: string;
  look: Look | null;
}

export interface Turn {
  /** More than one when the agent wakes itself to go on. */
  ids: string[];
  /** `delegated`: the agent has stopped, and subagents work on. */
  phase: "running" | "delegated" | "over";
  began: number;
  /** The briefs that the agent has seen in this turn. */
  briefs: Owed[];
  planning: boolean;
  asked: boolean;
  /** The person sent more while it ran, which may become a turn that no event announces. */
  interjected: boolean;
  baseline?: Baseline;
  /** The session's last brief, in a turn that has none of its own. */
  follows?: Owed;
  checks?: CheckResult[];
  /** The project at an ask before which every check passed. */
  passedOn?: Baseline;
  /** The subagent whose end last woke the agent. The transcript may not yet show that it left the queue. */
  wokenBy?: string;
}

export interface TurnState {
  turn: Turn;
  sent: Sent[];
  /** Briefs that the person's next turn continues: after plan mode or a question. */
  waiting: string[];
  /** The latest brief that the agent saw. */
  last?: string;
  /** For a turn that no event announces: the project when the one before it ended. */
  nextBaseline?: Baseline;
  /** The time of the latest event. */
  heardAt?: number;
}

export const newTurn = (id: string | undefined, began: number): Turn => ({
  ids: id ? [id] : [],
  phase: "running",
  began,
  briefs: [],
  planning: false,
  asked: false,
  interjected: false,
});

export const newState = (): TurnState => ({ turn: { ...newTurn(undefined, 0), phase: "over" }, sent: [], waiting: [] });

/** The briefs that the agent is at work on, if it is still at work at all. */
export const openBriefs = ({ turn, sent }: TurnState) => [
  ...new Set([...(turn.phase === "over" ? [] : turn.briefs), ...sent].map(({ brief }) => brief)),
];

/** The brief that the session is about, if any. */
export const currentBrief = (state: TurnState) => state.sent.at(-1)?.brief ?? state.last;

/** Whether a later event could need any of it. */
export const isWorthKeeping = (state: TurnState) =>
  Boolean(currentBrief(state) || state.nextBaseline || (state.turn.phase !== "over" && state.turn.baseline));
