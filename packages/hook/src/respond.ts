import { isFromCursor } from "./agents/cursor.ts";
import { ADAPTERS } from "./agents/index.ts";
import type { AgentEvent, Call, Reply } from "./events.ts";
import { recordInstructions } from "./hooks/audit.ts";
import { onEnd, onPrompt, onStop } from "./hooks/report.ts";
import { guardCommand } from "./hooks/secrets.ts";
import type { Fields } from "./json.ts";
import { logFailure } from "./log.ts";
import { AGENTS } from "./model.ts";
import { readHookSettings } from "./settings.ts";

/** What opens the catalog or runs a command is loaded only when it is needed. */
async function replyTo(call: Call, event: AgentEvent): Promise<Reply | undefined> {
  const { hooks } = call.settings;
  switch (event.moment) {
    case "prompt":
      return onPrompt(call, event);
    case "stop":
      return onStop(call, event);
    case "end":
      return onEnd(call, event);
    case "start":
      return hooks.includes("context") ? (await import("./hooks/context.ts")).giveContext(call, event) : undefined;
    case "subagent-stop":
      return hooks.includes("checks") ? (await import("./hooks/checks.ts")).checkSubagent(call, event) : undefined;
    case "command":
      return hooks.includes("secrets") ? guardCommand(event.input, call.settings.secrets) : undefined;
    case "edit":
      return hooks.includes("format") ? (await import("./hooks/format.ts")).formatFile(call, event) : undefined;
    case "instructions":
      return hooks.includes("audit") ? recordInstructions(call.home, event) : undefined;
  }
}

/** The JSON that answers an agent's event, or nothing. */
export async function respond(home: string, entry: string, payload: Fields, env: NodeJS.ProcessEnv) {
  const agent = isFromCursor(payload) ? "cursor" : AGENTS.find((name) => name === entry);
  const event = agent && ADAPTERS[agent].read(payload, env);
  if (!agent || !event) return undefined;
  try {
    const reply = await replyTo({ home, agent, env, settings: readHookSettings(home) }, event);
    return reply && ADAPTERS[agent].write(reply, payload);
  } catch (error) {
    logFailure(home, { agent, id: event.session }, [], error);
    return undefined;
  }
}
