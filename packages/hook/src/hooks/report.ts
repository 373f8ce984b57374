// The events of a turn, for the `report` and `checks` hooks.
import { briefIdsIn, deliver, digest, takeOutcome } from "@debrief/briefs/store";
import { ADAPTERS } from "../agents/index.ts";
import { transcriptStat } from "../agents/transcript.ts";
import type { AgentEvent, Call, Origin, Reply } from "../events.ts";
import { attempt, logFailure } from "../log.ts";
import { repositorySettings } from "../settings.ts";
import { advance } from "../turn/act.ts";
import { askText } from "../turn/ask.ts";
import type { Session } from "../turn/sessions.ts";
import { settleBriefs, withCurrentSession } from "../turn/settle.ts";
import { newState } from "../turn/state.ts";
import { sweepHourly } from "../turn/sweep.ts";
import { keepInstructions } from "./audit.ts";

const KEYS_KEPT = 6;

const checksFor = ({ home, agent, settings }: Call, folder: string) =>
  agent === "claude" && settings.hooks.includes("checks") && repositorySettings(home, folder).checks.length > 0;

/** Where done checks apply. An agent's folder follows its `cd`, which may have left it in a nested repository. */
function checkedFolder(call: Call, folder: string): string | undefined {
  const project = call.env.CLAUDE_PROJECT_DIR;
  return [folder, ...(project && folder.startsWith(project) ? [project] : [])].find((each) => checksFor(call, each));
}

/** Of its start only, since a stop event may shorten it. */
const promptDigest = (prompt: string) => digest(prompt.trim().slice(0, 200));

const isRepeated = (session: Session | undefined, { key }: Origin) => Boolean(key && session?.keys.includes(key));

const keysAfter = (session: Session | undefined, { key }: Origin) =>
  [...(session?.keys ?? []), ...(key ? [key] : [])].slice(-KEYS_KEPT);

export async function onPrompt(call: Call, event: AgentEvent<"prompt">): Promise<Reply | undefined> {
  const { home, agent, env, settings } = call;
  const { session: id, folder, transcript, text: prompt } = event;
  const mayHoldBrief = event.byPerson && settings.hooks.includes("report");
  const pasted = mayHoldBrief ? briefIdsIn(prompt) : [];
  const isCommand = mayHoldBrief && agent === "claude" && !pasted.length && /^\/(de)?brief(\s|$)/.test(prompt);
  const command = isCommand ? (await import("./commands.ts")).runCommand(call, event) : undefined;
  settleBriefs(home, pasted);

  const offset = transcriptStat(transcript)?.size ?? 0;
  const pid = (!ADAPTERS[agent].hasNoProcess && Number(env.DEBRIEF_AGENT_PID)) || undefined;
  const whereabouts = { pid, transcript, offset, at: Date.now() };
  const checked = attempt(home, { agent, id }, [], () => checkedFolder(call, folder));
  withCurrentSession(home, id, (found) => {
    if (isRepeated(found, event)) return;
    // The rule first looks at how the last turn ended, for which it needs the old whereabouts.
    const session = { id, agent, keys: [], state: newState(), ...whereabouts, ...found, folder: checked ?? folder };
    const briefs = (command?.brief ? [command.brief] : pasted).flatMap((brief) => {
      // A file left from an earlier turn is a report of that turn.
      attempt(home, session, [brief], () => takeOutcome(home, brief, { clear: true }));
      const arrival = { brief, agent, session: id, folder, prompt, late: command?.late };
      const delivery = attempt(home, session, [brief], () => deliver(home, arrival));
      return delivery ? { brief, offset, bytes: Buffer.byteLength(prompt), delivery } : [];
    });
    if (briefs.length && settings.hooks.includes("audit")) keepInstructions(home, id);
    const changes = { ...whereabouts, keys: keysAfter(found, event) };
    const isScheduled = !briefs.length && found?.scheduled?.some((known) => known === promptDigest(prompt));
    const byPerson = event.byPerson && !isScheduled;
    advance(home, session, { ...event, briefs, byPerson }, { hasChecks: checked !== undefined, changes });
  });
  attempt(home, { agent, id }, [], () => sweepHourly(home));
  return command && { context: command.context };
}

export async function onStop(call: Call, event: AgentEvent<"stop">): Promise<Reply | undefined> {
  const { home } = call;
  const step = (stop: Parameters<typeof advance>[2]) =>
    withCurrentSession(home, event.session, (session) => {
      if (!session || isRepeated(session, event)) return undefined;
      const hasChecks = attempt(home, session, [], () => checksFor(call, session.folder));
      const changes = { keys: keysAfter(session, event), scheduled: event.scheduled?.map(promptDigest) };
      return advance(home, session, stop, { hasChecks, changes });
    });
  let action = step(event);
  if (action?.do === "check") {
    // Outside the session's lock, since checks may take minutes.
    const { runChecks } = await import("./checks.ts");
    action = step({
      ...event,
      checks: await runChecks(home, action.baseline, event.folder).catch((error) => {
        logFailure(home, { agent: call.agent, id: event.session }, [], error);
        return [];
      }),
    });
  }
  return action?.do === "ask" ? { ask: askText(home, action, event.attended) } : undefined;
}

export function onEnd({ home }: Call, event: AgentEvent<"end">): undefined {
  withCurrentSession(home, event.session, (session) => session && advance(home, session, event));
}
