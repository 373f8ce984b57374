import { fields, jsonLines, text } from "../json.ts";
import type { Adapter } from "./adapter.ts";
import { claudeHappening, claudeReply, withOrigin } from "./claude.ts";
import { readTail, readWindow } from "./transcript.ts";

/** A transcript's first row says how the session was started. `codex exec --ephemeral` has none. */
const isAttended = (transcript: string | undefined) =>
  transcript !== undefined && !/"source":\s*"exec"/.test(readWindow(transcript, 0, 4096).toString());

export const codex: Adapter = {
  read(payload) {
    // A subagent's task fires the prompt event under its parent's session, and no stop ever answers it.
    if (payload.agent_id) return undefined;
    const happening = claudeHappening(payload.hook_event_name, payload, text(payload.turn_id));
    return withOrigin(happening, payload, isAttended(text(payload.transcript_path)));
  },
  write: claudeReply,
  wasCutOff: ({ transcript, offset }) =>
    jsonLines(readTail(transcript, offset)).some(({ payload }) =>
      ["turn_aborted", "task_complete"].includes(String(fields(payload).type)),
    ),
};
