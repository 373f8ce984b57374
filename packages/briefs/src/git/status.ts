import { askGit } from "./checkout.ts";

export const STATUS_ARGS = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "-uall", "-z"];

export interface Status {
  head: string | null;
  branch: string | null;
  /** The files that differ from `head`. */
  paths: string[];
}

/** The end of a turn that is stored afterwards, with the worktree's status at that time if it is known. */
export interface TurnEnd {
  at: number;
  status: Status | null;
}

export function parseStatus(output: string): Status {
  return {
    head: /^# branch\.oid (\w+)/.exec(output)?.[1] ?? null,
    branch: /\0# branch\.head (?!\(detached\)\0)([^\0]+)/.exec(output)?.[1] ?? null,
    paths: output.split("\0").flatMap((row) => /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.+)$/s.exec(row)?.[1] ?? []),
  };
}

export function statusOf(root: string): Status | null {
  const output = askGit(root, STATUS_ARGS);
  return output === null ? null : parseStatus(output);
}
