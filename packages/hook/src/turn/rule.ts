// The turn rule (docs/hooks.md): a pure function from a session's state and an event to the next state and what to do.
import type { CheckResult, ReportStatus } from "@debrief/briefs/model";
import type { Prompt, Stop } from "../events.ts";
import { type Baseline, newTurn, type Owed, type Sent, type TurnState } from "./state.ts";

export type TurnEvent =
  | (Omit<Prompt, "text"> & { briefs: Pick<Sent, "brief" | "offset" | "bytes" | "delivery">[] })
  | (Stop & { checks?: CheckResult[] })
  | { moment: "end" };

/** What became of a sent brief. `seen` means in the turn at which it was sent. */
export type Fate = "seen" | "queued" | "withdrawn" | { beganTurn: string | undefined };

/** What the events cannot tell. Each is asked for only when it matters, since most cost a file read or a run of git. */
export interface Facts {
  now: number;
  /** Whether the project has done checks. */
  hasChecks: boolean;
  saved(brief: string): { report: string; status: ReportStatus } | undefined;
  isDeleted(brief: string): boolean;
  fateOf(sent: Sent): Fate;
  /** Whether the running turn was cut off, by Esc or an error. */
  wasCutOff(): boolean;
  /** Whether the process that sent the last prompt is gone. */
  hasDied(): boolean;
  /** Subagents that have ended, and whose result still waits in the queue. */
  endedSubagents(): string[];
  startedBefore(subagent: string, time: number): boolean;
  baseline(): Baseline;
  hasChanged(baseline: Baseline): boolean;
  mask(text: string): string;
}

export type Action =
  | { do: "ask"; briefs: string[]; failed: CheckResult[] }
  /** Run the done checks, and give the same event again with their results. */
  | { do: "check"; baseline: Baseline }
  /** The brief's turn is over. An `answer` is kept as an unconfirmed report. */
  | { do: "close"; brief: string; reported: boolean; answer?: string; followUp: boolean; checks: CheckResult[] }
  | { do: "withdraw"; sent: Sent };

interface Step {
  state: TurnState;
  actions: Action[];
  facts: Facts;
}

export function decide(before: TurnState, event: TurnEvent, facts: Facts) {
  const step: Step = { state: structuredClone(before), actions: [], facts };
  const why =
    event.moment === "prompt" ? onPrompt(step, event) : event.moment === "stop" ? onStop(step, event) : onEnd(step);
  step.state.heardAt = facts.now;
  return { state: step.state, actions: step.actions, why };
}

function onPrompt(step: Step, event: Extract<TurnEvent, { moment: "prompt" }>): string {
  const { state, facts } = step;
  // A session that is resumed after a crash has lost its turn and its queue.
  if (event.turn && !state.turn.ids.includes(event.turn) && facts.hasDied()) onEnd(step);
  if (!event.byPerson) return onWaking(step, event);
  const isNew = !event.turn || !state.turn.ids.includes(event.turn);
  // Esc at a plan's approval gives no stop, and the person's next words are about that plan.
  state.turn.planning &&= event.planning ?? true;
  followQueue(step, isNew ? () => beginTurn(step, event.turn, true) : undefined);
  const { turn } = state;
  turn.planning = event.planning ?? turn.planning;
  turn.interjected = !isNew;
  for (const sent of event.briefs) state.sent.push({ ...owedNow(step, sent.brief), ...sent, turn: event.turn });
  if (isNew) watchProject(step, () => facts.baseline());

  if (event.briefs.length) return "A brief arrived.";
  if (!isNew) return "Words sent during the turn do not end it.";
  return turn.briefs.length ? "This turn continues the brief." : "A new turn without a brief began.";
}

/** The agent's own prompt goes on with the turn at hand, or else begins one in which nothing is owed. */
function onWaking(step: Step, { turn: id, subagent }: Pick<Prompt, "turn" | "subagent">): string {
  const { state, facts } = step;
  if (!id || state.turn.ids.includes(id)) return "The agent's own prompt changes nothing.";
  const goesOn = state.turn.phase === "delegated" || (state.turn.phase === "running" && !facts.wasCutOff());
  followQueue(step, goesOn ? undefined : () => beginTurn(step, id, false));
  if (goesOn) Object.assign(state.turn, { ids: [...state.turn.ids, id], phase: "running" });
  else watchProject(step, () => facts.baseline());
  state.turn.wokenBy = subagent;
  return goesOn ? "The agent woke by itself, and the turn goes on." : "The agent woke by itself after the turn.";
}

function onStop(step: Step, event: Extract<TurnEvent, { moment: "stop" }>): string {
  const { state, facts } = step;
  // No prompt event announces a turn that the queue or a shell command began.
  const isNew = event.turn !== undefined && !state.turn.ids.includes(event.turn);
  const { nextBaseline } = state;
  followQueue(step, isNew ? () => beginTurn(step, event.turn, true) : undefined);
  if (isNew) watchProject(step, () => nextBaseline);
  const { turn } = state;
  if (turn.phase === "over") return "Not asked: this turn was already settled.";
  turn.planning = event.planning ?? turn.planning;
  const finish = (why: string, answer?: string) => {
    endTurn(step, answer);
    if ((turn.interjected || state.sent.length) && (state.last || facts.hasChecks))
      state.nextBaseline = facts.baseline();
    return why;
  };

  if (event.aborted) return finish("Not asked: the turn was cut off.");
  const unheard = facts.endedSubagents().filter((id) => id !== turn.wokenBy);
  if ([...event.subagents, ...unheard].some((id) => !facts.startedBefore(id, turn.began))) {
    turn.phase = "delegated";
    return "Not asked yet: a subagent is still running.";
  }
  if (turn.planning) return finish("Not asked: a brief waits in plan mode.");

  const mayAsk = !turn.asked && !event.blocked;
  if (facts.hasChecks && turn.baseline && !event.checks && (turn.checks ? areChecksStale(step) : mayAsk)) {
    step.actions.push({ do: "check", baseline: turn.baseline });
    return "Running the done checks.";
  }
  turn.checks = event.checks ?? turn.checks;
  const failed = turn.checks?.filter((check) => !check.passed) ?? [];
  const unreported = turn.briefs.filter((owed) => !reportFor(step, owed) && !facts.isDeleted(owed.brief));

  if (mayAsk && (unreported.length || failed.length)) {
    turn.asked = true;
    if (turn.checks && !failed.length) turn.passedOn = facts.baseline();
    for (const owed of turn.follows ? [turn.follows] : unreported) owed.answer = facts.mask(event.answer);
    step.actions.push({ do: "ask", briefs: unreported.map(({ brief }) => brief), failed });
    return unreported.length ? "Asked for a report." : "Asked: a done check failed.";
  }
  if (unreported.length) {
    const why = turn.asked ? "Not asked again" : "Not asked, as another hook had kept the turn going";
    return finish(`${why}: no report was saved, so any answer is kept as unconfirmed.`, event.answer);
  }
  if (turn.briefs.some((owed) => reportFor(step, owed))) return finish("Not asked: a report was saved.");
  if (turn.briefs.length) return finish("Not asked: the brief was deleted.");
  return finish(
    `Not asked: ${state.sent.length ? "the brief is still queued" : "this turn had no brief"}.`,
    event.answer,
  );
}

const areChecksStale = ({ state: { turn }, facts }: Step) => !turn.passedOn || facts.hasChanged(turn.passedOn);

/** What waits for the person stays, since a session can be resumed. */
function onEnd(step: Step): string {
  followQueue(step);
  for (const sent of step.state.sent.splice(0)) step.actions.push({ do: "withdraw", sent });
  endTurn(step);
  return "The session ended.";
}

/** Moves each sent brief that the agent has now seen into its turn: the one at hand, or the one that `begin` begins. */
function followQueue(step: Step, begin?: () => void): void {
  const { state, facts } = step;
  const fates = state.sent.map((sent) => ({ sent, fate: facts.fateOf(sent) }));
  state.sent = fates.filter(({ fate }) => fate === "queued").map(({ sent }) => sent);
  for (const { sent, fate } of fates) {
    if (fate === "withdrawn") step.actions.push({ do: "withdraw", sent });
    if (fate === "seen") admit(state, sent);
  }
  begin?.();
  for (const { sent, fate } of fates) {
    if (typeof fate === "string") continue;
    if (!fate.beganTurn || state.turn.ids.includes(fate.beganTurn)) {
      admit(state, sent);
      // No event announced this turn, so it has been running since the last one that we heard.
      state.turn.began = Math.min(state.turn.began, state.heardAt ?? facts.now);
    } else {
      // Its turn came and went with no event, as when Esc cut it off.
      state.last = sent.brief;
    }
  }
}

function admit(state: TurnState, { brief, had }: Owed): void {
  const others = state.turn.phase === "over" ? [] : state.turn.briefs.filter((owed) => owed.brief !== brief);
  Object.assign(state.turn, { briefs: [...others, { brief, had }], phase: "running", follows: undefined });
  state.waiting = state.waiting.filter((waiting) => waiting !== brief);
  state.last = brief;
}

function beginTurn(step: Step, id: string | undefined, byPerson: boolean): void {
  const { state, facts } = step;
  endTurn(step);
  state.turn = newTurn(id, facts.now);
  state.nextBaseline = undefined;
  if (byPerson) for (const brief of state.waiting) admit(state, owedNow(step, brief));
}

/** Notes how the project looks, where the turn's end will want to know what changed. */
function watchProject(step: Step, baseline: () => Baseline | undefined): void {
  const { turn, last, sent } = step.state;
  if (last && !turn.briefs.length && !sent.length) turn.follows = owedNow(step, last);
  if (turn.follows || step.facts.hasChecks) turn.baseline = baseline();
}

/** Without an `answer`, the turn did not end at a stop of its own, and only what was said before an ask is kept. */
function endTurn(step: Step, answer?: string): void {
  const { state, facts, actions } = step;
  const { turn } = state;
  if (turn.phase === "over") return;
  for (const owed of turn.follows ? [turn.follows] : turn.briefs) {
    if (facts.isDeleted(owed.brief)) continue;
    const report = reportFor(step, owed);
    const followUp = owed === turn.follows;
    const said = report ? undefined : owed.answer || answer;
    const keeps = said && (!followUp || (turn.baseline && facts.hasChanged(turn.baseline)));
    if (!followUp && (report ? report.status === "question" : turn.planning)) state.waiting.push(owed.brief);
    const closing = { brief: owed.brief, reported: Boolean(report), followUp, checks: turn.checks ?? [] };
    actions.push({ do: "close", ...closing, answer: keeps ? said : undefined });
  }
  const forgotten = { follows: undefined, baseline: undefined, checks: undefined, passedOn: undefined };
  Object.assign(turn, { phase: "over", briefs: [], ...forgotten });
}

const owedNow = ({ facts }: Step, brief: string): Owed => ({ brief, had: facts.saved(brief)?.report ?? null });

function reportFor({ facts }: Step, { brief, had }: Owed) {
  const saved = facts.saved(brief);
  return saved?.report === had ? undefined : saved;
}
