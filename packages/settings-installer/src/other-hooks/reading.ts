// How Claude Code 2.1 reads what a command hook prints, and its exit code.
import { z } from "zod";
import { causeOf } from "../agents/claude-review.ts";
import { isObject, type JsonObject } from "../json/parse.ts";

export interface HookRun {
  /** Null if it did not start or was stopped. */
  code: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

export interface Reading {
  blocks: boolean;
  /** What Claude Code would do. */
  verdict: string;
  /** Where that is probably not what the hook's author meant. */
  warnings: string[];
}

const WHEN_BLOCKED: Record<string, string> = {
  Stop: "keep the agent working",
  SubagentStop: "keep the subagent working",
  UserPromptSubmit: "drop the prompt",
  PreToolUse: "refuse the tool call",
  PermissionRequest: "deny the permission",
  PostToolUse: "tell the agent, since the tool has already run",
  PreCompact: "not compact",
};

const answerSchema = z
  .object({
    decision: z.enum(["approve", "block"]),
    reason: z.string(),
    continue: z.boolean(),
    stopReason: z.string(),
    suppressOutput: z.boolean(),
    systemMessage: z.string(),
    hookSpecificOutput: z.looseObject({
      hookEventName: z.string(),
      permissionDecision: z.enum(["allow", "deny", "ask", "defer"]).optional(),
      decision: z.looseObject({ behavior: z.enum(["allow", "deny"]) }).optional(),
    }),
  })
  .partial();
type Answer = z.infer<typeof answerSchema>;

const SPECIFIC = ["permissionDecision", "permissionDecisionReason", "additionalContext", "updatedInput"];

function jsonObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function readAnswer(event: string, text: string): { answer?: Answer; warnings: string[] } {
  const json = jsonObject(text);
  if (!json) {
    const inner = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
    const side = text.startsWith("{") ? "after" : "before";
    if (jsonObject(inner)) return { warnings: [`There is text ${side} the JSON, so the JSON is not read.`] };
    return { warnings: text.startsWith("{") ? ["The output is invalid JSON, so it is not read."] : [] };
  }
  const { data: answer, error } = answerSchema.safeParse(json);
  if (!answer) {
    const wrong = error.issues.map(
      ({ path, message }) => `The field "${path.join(".")}" is wrong (${causeOf(message)})`,
    );
    return { warnings: wrong.map((start) => `${start}, so the whole answer is dropped.`) };
  }
  const warnings = Object.keys(json)
    .filter((key) => !Object.hasOwn(answerSchema.shape, key))
    .map(
      (key) => `The field "${key}" is ignored${SPECIFIC.includes(key) ? ': it belongs in "hookSpecificOutput"' : ""}.`,
    );
  const named = answer.hookSpecificOutput?.hookEventName ?? event;
  if (named === event) return { answer, warnings };
  const misnamed = `"hookEventName" is "${named}" on a ${event} hook, so "hookSpecificOutput" is ignored.`;
  return { answer: { ...answer, hookSpecificOutput: undefined }, warnings: [...warnings, misnamed] };
}

function permissionOf(event: string, answer: Answer | undefined) {
  const output = answer?.hookSpecificOutput;
  if (event === "PermissionRequest") return output?.decision?.behavior;
  return event === "PreToolUse" ? output?.permissionDecision : undefined;
}

const looksUnstarted = (event: string, { code, stdout, stderr }: HookRun) =>
  event === "Stop" && code === 2 && !stdout.trim() && /no such file|can't open/i.test(stderr);

function withoutBlock(event: string, { code, stdout }: HookRun, answer: Answer | undefined): string {
  const permission = permissionOf(event, answer);
  if (permission === "allow") return "let the tool run without asking you";
  if (permission === "ask") return "ask you before the tool runs";
  if (answer?.hookSpecificOutput?.additionalContext) return "give the added context to the agent, and not block";
  if (answer) return "not block";
  if (code !== 0) return "show that the hook failed, and not block";
  const isContext = stdout.trim() && (event === "SessionStart" || event === "UserPromptSubmit");
  return isContext ? "give the output to the agent as context" : "not block";
}

export function readHookRun(event: string, run: HookRun, { background = false } = {}): Reading {
  const would = (action: string, warnings: string[], blocks = false) => ({
    blocks,
    verdict: `Claude Code would ${action}.`,
    warnings,
  });
  if (run.timedOut)
    return would("end the hook, and not block", ["It did not finish in time, so its answer is dropped."]);
  const { answer, warnings } = readAnswer(event, run.stdout.trim());
  const denies = permissionOf(event, answer) === "deny";
  const prolongs = event === "Stop" && Boolean(answer?.hookSpecificOutput?.additionalContext);
  const triesToBlock = run.code === 2 || answer?.decision === "block" || denies || prolongs;
  if (background) return would("not block", triesToBlock ? ['A hook with "async" cannot block.'] : []);
  if (answer?.continue === false) return would("end the turn", warnings);
  if (looksUnstarted(event, run)) {
    return would("not block", ["It exits 2, but by its stderr Claude Code takes it for a missing script."]);
  }
  if (triesToBlock) {
    const blocked = WHEN_BLOCKED[event];
    if (blocked) return would(blocked, warnings, true);
    return would("not block", [...warnings, `A ${event} hook cannot block.`]);
  }
  if (run.code === 126 || run.code === 127 || run.code === null) warnings.push("The command could not be started.");
  else if (run.code !== 0)
    warnings.push(`Exit ${run.code} does not block. To block, exit 2 with the reason on stderr.`);
  return would(withoutBlock(event, run, answer), warnings);
}
