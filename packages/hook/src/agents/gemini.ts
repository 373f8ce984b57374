import { text } from "../json.ts";
import { ASK_OPENING } from "../turn/ask.ts";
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
    // An ask comes back as a prompt, with nothing but its words to tell it from the person's.
    if (happening?.moment === "prompt") happening.byPerson = !happening.text.includes(ASK_OPENING);
    if (happening?.moment === "stop") happening.answer = text(payload.prompt_response) ?? "";
    // Its events do not tell a headless run apart, but there it prints every answer, so an ask replaces none.
    return withOrigin(happening, payload, true);
  },
  write: claudeReply,
};
