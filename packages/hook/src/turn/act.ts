// The edge of the turn rule: it finds the rule's facts, and carries out its actions.
import {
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
import { attempt, logDecision } from "../log.ts";
import { hasChanged } from "./changes.ts";
import { expectLastStop, forgetLastStop, notedSessions, notedStop } from "./last-stop.ts";
import { type Action, decide, type Facts, type TurnEvent } from "./rule.ts";
import { readSession, type Session, withSession, writeSession } from "./sessions.ts";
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

function close(home: string, action: Extract<Action, { do: "close" }>, end?: TurnEnd): void {
  const { brief, reported, answer, followUp, checks } = action;
  const kept = answer === undefined ? undefined : keepAnswer(home, brief, answer, { followUp, end });
  if (reported || kept) recordChecks(home, brief, checks, kept);
  takeOutcome(home, brief, { clear: true, end });
}

interface Circumstances {
  hasChecks?: boolean;
  changes?: Partial<Session>;
  /** For a stop that happened earlier. */
  end?: TurnEnd;
}

/** Takes a session through one event, under its lock. Returns the action that is left to the caller, if any. */
export function advance(home: string, session: Session, event: TurnEvent, circumstances: Circumstances = {}) {
  const { hasChecks = false, changes, end } = circumstances;
  const facts = factsOf(home, session, hasChecks, end);
  const { state, actions, why } = decide(session.state, event, facts);
  const check = actions.find((action) => action.do === "check");
  if (check) return check;
  // The state goes first: an ask that could not be remembered would be repeated.
  const next = { ...session, ...changes, state };
  writeSession(home, next);
  for (const action of actions) {
    if (action.do === "close") attempt(home, session, [action.brief], () => close(home, action, end));
    if (action.do === "withdraw")
      attempt(home, session, [action.sent.brief], () => withdrawDelivery(home, action.sent));
  }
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

/** Works on a session under its lock, after any stop that the launcher only noted. */
export const withCurrentSession = <T>(home: string, id: string, work: (session: Session | undefined) => T): T =>
  withSession(home, id, (session) => {
    const end = notedStop(home, id);
    if (!end) return work(session);
    if (session) advance(home, session, { moment: "stop", answer: "", blocked: true, subagents: [] }, { end });
    else forgetLastStop(home, id);
    return work(readSession(home, id));
  });

/** Takes the stops that the launcher only noted through the rule: all of them, or those of some sessions. */
export function settleStops(home: string, only?: (string | undefined)[]): void {
  for (const id of notedSessions(home).filter((id) => only?.includes(id) ?? true)) {
    try {
      withCurrentSession(home, id, () => {});
    } catch {
      // On a full or read-only disk it waits, and memory can still be read.
    }
  }
}
