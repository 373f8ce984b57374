// The hook's words. Free of Node, so that the renderer can import it.

export const AGENTS = ["claude", "codex", "gemini", "cursor"] as const;
export type Agent = (typeof AGENTS)[number];

export const HOOK_NAMES = ["report", "context", "secrets", "format", "checks", "judge", "audit"] as const;
export type HookName = (typeof HOOK_NAMES)[number];
export const DEFAULT_HOOKS: HookName[] = ["report", "context"];

/** When an entry runs, whatever the agent calls that event. */
export type Moment = "start" | "prompt" | "stop" | "subagent-stop" | "end" | "command" | "edit" | "instructions";

export const SECRET_MODES = ["replace", "deny", "ask"] as const;
export type SecretMode = (typeof SECRET_MODES)[number];

/** What "done" means in a repository: a file or glob that the turn changed, or a command that exits 0. */
export type Check = ({ changed: string } | { run: string; seconds?: number }) & {
  /** Only for turns that changed a file matching this glob. */
  when?: string;
  /** Also for turns that changed nothing. */
  everyTurn?: boolean;
};

/** The time limit of a check that names none, of all of a turn's checks together, and of a formatter. */
export const CHECK_SECONDS = 120;
export const CHECKS_SECONDS = 900;
export const FORMAT_SECONDS = 30;

export const checkName = (check: Check) => ("run" in check ? check.run : `${check.changed} changed`);

export interface Formatter {
  /** A shell command. The edited file is added as its last argument. */
  command: string;
  /** Endings such as `.ts` of the files that it formats. None means every file. */
  extensions: string[];
}

/** Commands that the user set for one local repository and its worktrees, or for a plain folder. */
export interface RepositorySettings {
  checks: Check[];
  formatters: Formatter[];
}

export interface HookSettings {
  hooks: HookName[];
  secrets: SecretMode;
  checkSubagents: boolean;
}

/** One line of the log that answers "why was it not asked?". It holds no text of a prompt or an answer. */
export interface HookDecision {
  at: string;
  agent: string;
  session: string;
  moment: string;
  briefs: string[];
  /** In plain words. */
  decision: string;
}

export interface LoadedInstructions {
  path: string;
  /** The agent's word for where it belongs, such as User or Project. */
  scope: string;
  /** The agent's word for why it was loaded, such as session_start. */
  reason: string;
}
