import { text } from "../json.ts";
import { isOwnAsk } from "../turn/ask.ts";
import type { Adapter } from "./adapter.ts";
import { claudeHappening, claudeReply, withOrigin } from "./claude.ts";

const EVENTS: Record<string, string> = {
  SessionStart: "SessionStart",
  BeforeAgent: "UserPromptSubmit",
  AfterAgent: "Stop",
};

export const gemini: Adapter = {
  read(payload) {
    const happening = claudeHappening(EVENTS[String(payload.hook_event_name)], payload);
    if (happening?.moment === "prompt") {
      // A headless run puts what the start hooks said before the person's words.
      happening.text = happening.text.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, "");
      happening.byPerson = !isOwnAsk(happening.text);
    }
    if (happening?.moment === "stop") happening.answer = text(payload.prompt_response) ?? "";
    // Its events do not tell a headless run apart, but there it prints every answer, so an ask replaces none.
    return withOrigin(happening, payload, true);
  },
  write: claudeReply,
};
