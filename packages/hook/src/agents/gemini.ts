import { type Fields, jsonLines, text } from "../json.ts";
import { isOwnAsk } from "../turn/ask.ts";
import type { Adapter } from "./adapter.ts";
import { claudeHappening, claudeReply, withOrigin } from "./claude.ts";
import { readTail } from "./transcript.ts";

const EVENTS: Record<string, string> = {
  SessionStart: "SessionStart",
  BeforeAgent: "UserPromptSubmit",
  AfterAgent: "Stop",
};

/** What Gemini gives as the answer when the model said nothing. */
const NO_ANSWER = "[no response text]";

const isCutOff = ({ type, content }: Fields) =>
  type === "error" || (type === "info" && content === "Request cancelled.");

function endsCutOff(transcript: string | undefined, offset: number): boolean {
  const rows = jsonLines(readTail(transcript, offset));
  return isCutOff(rows.findLast((row) => row.type === "user" || row.type === "gemini" || isCutOff(row)) ?? {});
}

export const gemini: Adapter = {
  read(payload) {
    const happening = claudeHappening(EVENTS[String(payload.hook_event_name)], payload);
    if (happening?.moment === "prompt") {
      // A headless run puts what the start hooks said before the person's words.
      happening.text = happening.text.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, "");
      // After them come the files that they mention, which may hold anything.
      happening.text = happening.text.split("--- Content from referenced files ---", 1).join();
      happening.byPerson = !isOwnAsk(happening.text);
    }
    if (happening?.moment === "stop") {
      happening.answer = text(payload.prompt_response)?.replace(NO_ANSWER, "") ?? "";
      // Its UI also stops after an API error, where an ask would only fail again.
      happening.aborted = !happening.answer && endsCutOff(text(payload.transcript_path), 0);
    }
    // Its events do not tell a headless run apart, but there it prints every answer, so an ask replaces none.
    return withOrigin(happening, payload, true);
  },
  write: claudeReply,
  wasCutOff: ({ transcript, offset }) => endsCutOff(transcript, offset),
};
