// The edge of the turn rule: it finds the rule's facts, and carries out its actions.
import { Refusal } from "@debrief/briefs/model";
import {
  derivedId,
  isRunning,
  keepAnswer,
  lastSaved,
  locateBrief,
  lookAt,
  maskSecrets,
  recordChecks,
  type TurnEnd,
  takeOutcome,
  withdrawDelivery,
} from "@debrief/briefs/store";
import { ADAPTERS } from "../agents/index.ts";
import { attempt, logDecision, logFailure } from "../log.ts";
import { hasChanged } from "./changes.ts";
import { expectLastStop, forgetLastStop } from "./last-stop.ts";
import { type Action, decide, type Facts, type TurnEvent } from "./rule.ts";
import { type Session, writeSession } from "./sessions.ts";
import { openBriefs } from "./state.ts";

function factsOf(home: string, session: Session, hasChecks: boolean, end?: TurnEnd): Facts {
  const { transcript, folder } = session;
  const adapter = ADAPTERS[session.agent];
  const taken = new Set<string>();
  return {
    now: end?.at ?? Date.now(),
    hasChecks,
    saved(brief) {
      if (!taken.has(brief))
        attempt(home, session, [brief], () => takeOutcome(home, brief, { clear: end !== undefined, end }));
      taken.add(brief);
      return lastSaved(home, brief);
    },
    isDeleted: (brief) => typeof locateBrief(home, brief) !== "object",
    fateOf: (sent) =>
      (transcript && attempt(home, session, [sent.brief], () => adapter.fateOf?.(transcript, sent))) || "seen",
    wasCutOff: () => adapter.wasCutOff?.(session) ?? false,
    hasDied: () => session.pid !== undefined && !isRunning(session.pid),
    endedSubagents: () => (transcript && adapter.endedSubagents?.(transcript)) || [],
    startedBefore: (subagent, time) =>
      ((transcript && adapter.subagentStartedAt?.(transcript, subagent)) || time) < time,
    baseline: () => ({ at: Date.now(), folder, look: attempt(home, session, [], () => lookAt(folder)) ?? null }),
    hasChanged: (baseline) => attempt(home, session, [], () => hasChanged(home, baseline)) ?? false,
    mask: maskSecrets,
  };
}

interface Circumstances {
  hasChecks?: boolean;
  changes?: Partial<Session>;
  /** For a stop that happened earlier. */
  end?: TurnEnd;
  /** No agent waits for it, so if a report cannot be stored now, it throws and is left for another try. */
  canWait?: boolean;
}

type Closing = Extract<Action, { do: "close" }>;

function close(home: string, session: Session, action: Closing, { end, canWait }: Circumstances): void {
  const { brief, reported, answer, followUp, checks } = action;
  // The id is the same for as long as the session's state is, so a second try cannot double the report.
  const { heardAt = session.at } = session.state;
  const id = () => derivedId("r", heardAt, `${session.id} ${heardAt} ${brief} ${answer}`);
  try {
    const kept = answer === undefined ? undefined : keepAnswer(home, brief, answer, { id: id(), followUp, end });
    if (reported || kept) recordChecks(home, brief, checks, kept);
    takeOutcome(home, brief, { clear: true, end });
  } catch (error) {
    if (canWait && !(error instanceof Refusal)) throw error;
    logFailure(home, session, [brief], error);
  }
}

/** Takes a session through one event, under its lock. Returns the action that is left to the caller, if any. */
export function advance(home: string, session: Session, event: TurnEvent, circumstances: Circumstances = {}) {
  const { hasChecks = false, changes, end } = circumstances;
  const facts = factsOf(home, session, hasChecks, end);
  const { state, actions, why } = decide(session.state, event, facts);
  const check = actions.find((action) => action.do === "check");
  if (check) return check;
  for (const action of actions) {
    if (action.do === "close") close(home, session, action, circumstances);
    if (action.do === "withdraw")
      attempt(home, session, [action.sent.brief], () => withdrawDelivery(home, action.sent));
  }
  // After the reports, which a kill would otherwise lose, and before an ask, which would otherwise be repeated.
  const next = { ...session, ...changes, state };
  writeSession(home, next);
  // Only now: while a noted stop is there, other readers wait for what it stores.
  forgetLastStop(home, session.id);
  const ask = actions.find((action) => action.do === "ask");
  if (ask) attempt(home, session, [], () => expectLastStop(home, next));
  const briefs = [...new Set([...openBriefs(session.state), ...openBriefs(state)])];
  const withdrawn = actions.some((action) => action.do === "withdraw")
    ? " A brief was taken back or refused before the agent saw it."
    : "";
  logDecision(
    home,
    {
      agent: session.agent,
      session: session.id,
      moment: event.moment,
      briefs,
      decision: why + withdrawn,
    },
    facts.now,
  );
  return ask;
}
