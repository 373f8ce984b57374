import { fields, jsonLines, text } from "../json.ts";
import type { Adapter } from "./adapter.ts";
import { claudeHappening, claudeReply, withOrigin } from "./claude.ts";
import { readTail, readWindow } from "./transcript.ts";

/** A transcript's first row says how the session was started. `codex exec --ephemeral` has none. */
const isAttended = (transcript: string | undefined) =>
  transcript !== undefined && !/"source":\s*"exec"/.test(readWindow(transcript, 0, 4096).toString());

/** Its events give the default mode also in plan mode. Only the row that starts the turn tells. */
function isPlanning(transcript: string | undefined, turn: string | undefined): boolean | undefined {
  const starts = jsonLines(readTail(transcript, 0), (line) => line.includes('"task_started"'));
  const start = starts.map(({ payload }) => fields(payload)).findLast(({ turn_id }) => turn_id === turn);
  return start && start.collaboration_mode_kind === "plan";
}

export const codex: Adapter = {
  read(payload) {
    // A subagent's task fires the prompt event under its parent's session, and no stop ever answers it.
    if (payload.agent_id) return undefined;
    const happening = claudeHappening(payload.hook_event_name, payload, text(payload.turn_id));
    const transcript = text(payload.transcript_path);
    if (happening && "planning" in happening) happening.planning ||= isPlanning(transcript, happening.turn);
    return withOrigin(happening, payload, isAttended(transcript));
  },
  write: claudeReply,
  wasCutOff: ({ transcript, offset }) =>
    jsonLines(readTail(transcript, offset)).some(({ payload }) =>
      ["turn_aborted", "task_complete"].includes(String(fields(payload).type)),
    ),
};
