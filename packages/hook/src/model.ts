// The hook's words. Free of Node, so that the renderer can import it.

export const AGENTS = ["claude", "codex", "gemini", "cursor"] as const;
export type Agent = (typeof AGENTS)[number];

export const HOOK_NAMES = ["report", "context", "secrets", "format", "checks", "judge", "audit"] as const;
export type HookName = (typeof HOOK_NAMES)[number];
export const DEFAULT_HOOKS: HookName[] = ["report", "context"];

/** When an entry runs, whatever the agent calls that event. */
export type Moment = "start" | "prompt" | "stop" | "subagent-stop" | "end" | "command" | "edit" | "instructions";
