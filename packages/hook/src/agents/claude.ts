import type { Happening, Reply } from "../events.ts";
import { type Fields, fields, list, text } from "../json.ts";
import type { Adapter } from "./adapter.ts";
import {
  endedSubagents,
  fateOf,
  notifiedTask,
  subagentStartedAt,
  subagentsFolder,
  wasCutOff,
} from "./claude-transcript.ts";

const runningSubagents = (payload: Fields) =>
  list(payload.background_tasks)
    .map(fields)
    .flatMap((task) => (task.type === "subagent" && task.status === "running" ? String(task.id) : []));

/** Codex copied these events, and Gemini their fields. */
export function claudeHappening(event: unknown, payload: Fields, turn?: string): Happening | undefined {
  const planning = payload.permission_mode === "plan";
  const blocked = payload.stop_hook_active === true;
  const input = fields(payload.tool_input);
  switch (event) {
    case "SessionStart":
      return { moment: "start", source: text(payload.source) ?? "startup" };
    case "UserPromptSubmit": {
      const prompt = text(payload.prompt) ?? "";
      const byPerson = !prompt.startsWith("<task-notification>");
      return { moment: "prompt", turn, text: prompt, byPerson, subagent: notifiedTask(prompt), planning };
    }
    case "Stop": {
      const answer = text(payload.last_assistant_message) ?? "";
      const scheduled = list(payload.session_crons).flatMap((cron) => text(fields(cron).prompt) ?? []);
      return { moment: "stop", turn, answer, blocked, planning, subagents: runningSubagents(payload), scheduled };
    }
    case "SubagentStop":
      // Compaction fires this too, with no type.
      return text(payload.agent_type) && !planning ? { moment: "subagent-stop", blocked } : undefined;
    case "SessionEnd":
      return { moment: "end" };
    case "PreToolUse":
      return payload.tool_name === "Bash" ? { moment: "command", input } : undefined;
    case "PostToolUse":
      return typeof input.file_path === "string" ? { moment: "edit", path: input.file_path } : undefined;
    case "InstructionsLoaded": {
      const [path = "", scope = "", reason = ""] = [payload.file_path, payload.memory_type, payload.load_reason].map(
        text,
      );
      return { moment: "instructions", loaded: { path, scope, reason } };
    }
    default:
      return undefined;
  }
}

export function withOrigin(happening: Happening | undefined, payload: Fields, attended: boolean) {
  const session = text(payload.session_id);
  if (!happening || !session) return undefined;
  const folder = text(payload.cwd) ?? process.cwd();
  return { ...happening, session, folder, transcript: text(payload.transcript_path), attended };
}

/** Holds no key beyond the documented ones, since Codex drops an answer that has one. */
export function claudeReply(reply: Reply, payload: Fields): object {
  if ("ask" in reply) return { decision: "block", reason: reply.ask };
  const output =
    "permission" in reply
      ? { permissionDecision: reply.permission, permissionDecisionReason: reply.reason }
      : { ...("input" in reply && { updatedInput: reply.input }), additionalContext: reply.context };
  return { hookSpecificOutput: { hookEventName: payload.hook_event_name, ...output } };
}

const isAttended = ({ CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT: entry }: NodeJS.ProcessEnv) =>
  attended ? attended !== "0" : !entry?.startsWith("sdk-");

export const claude: Adapter = {
  read: (payload, env) =>
    withOrigin(claudeHappening(payload.hook_event_name, payload, text(payload.prompt_id)), payload, isAttended(env)),
  write: claudeReply,
  fateOf,
  wasCutOff,
  subagentsFolder,
  endedSubagents,
  subagentStartedAt,
};
