// Written from Cursor's documentation. It also runs Claude Code's entries, and gives them these same events.
import type { Happening } from "../events.ts";
import { type Fields, list, text } from "../json.ts";
import { isOwnAsk } from "../turn/ask.ts";
import type { Adapter } from "./adapter.ts";

export const isFromCursor = (payload: Fields) => "cursor_version" in payload || "conversation_id" in payload;

function happeningOf(payload: Fields): Happening | undefined {
  const planning = payload.composer_mode === "plan";
  switch (String(payload.hook_event_name).toLowerCase()) {
    case "sessionstart":
      return { moment: "start", source: "startup" };
    case "beforesubmitprompt":
    case "userpromptsubmit": {
      const prompt = text(payload.prompt) ?? "";
      // An ask is sent as the next user message.
      return { moment: "prompt", text: prompt, byPerson: !isOwnAsk(prompt), planning };
    }
    case "stop": {
      // `loop_count` may count for the whole conversation, so it cannot say whether this turn was kept going.
      const aborted = payload.status === "aborted" || payload.status === "error";
      return { moment: "stop", answer: "", blocked: false, planning, subagents: [], aborted };
    }
    default:
      return undefined;
  }
}

export const cursor: Adapter = {
  read(payload, env) {
    const happening = happeningOf(payload);
    const session = text(payload.conversation_id) ?? text(payload.session_id);
    // The hook itself is started in Cursor's own folder, and roots on Windows come as /c:/path.
    const folder = text(list(payload.workspace_roots)[0])?.replace(/^\/(?=\w:)/, "") ?? env.CURSOR_PROJECT_DIR;
    if (!happening || !session || !folder) return undefined;
    const turn = happening.moment === "start" ? session : text(payload.generation_id);
    const key = turn && `${happening.moment} ${turn} ${payload.loop_count}`;
    return { ...happening, session, folder, attended: payload.is_background_agent !== true, key };
  },
  write: (reply) =>
    "ask" in reply ? { followup_message: reply.ask } : "context" in reply ? { additional_context: reply.context } : {},
  hasNoProcess: true,
};
