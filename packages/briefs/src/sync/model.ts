import type { StoreProblem } from "../model.ts";

/** The one branch that sync uses, so that a remote can hold code as well. */
export const SYNC_BRANCH = "debrief-memory";

export const HISTORY_WARNING =
  "Git history keeps what you later delete or forget. Anyone who can read the remote can read all that was ever sent.";

/** What the user lets go to one remote. */
export interface SyncChoice {
  url: string;
  /** Every project, also those that are started later. */
  all: boolean;
  /** Otherwise these. */
  projects: string[];
  attachments: boolean;
  /** Sync after each save and when the app starts. */
  automatic: boolean;
}

export interface SyncPreview {
  projects: { id: string; name: string; briefs: number; reports: number; attachments: number; tasks: string[] }[];
  /** Every file, by its path in `memory/`. */
  files: string[];
}

export interface SyncResult {
  /** Numbers of files. */
  sent: number;
  received: number;
  /** The remote's files that were left out. */
  skipped: StoreProblem[];
  /** How many other projects the remote holds. */
  otherProjects: number;
}

/** A remembered remote. A password in its `url` is masked. */
export interface SyncRemote extends SyncChoice {
  id: string;
  /** When a sync last went through. */
  synced?: string;
  skipped: StoreProblem[];
  /** Why the last one did not. */
  problem?: string;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const previewLine = ({ briefs, reports, attachments }: SyncPreview["projects"][number]) =>
  [counted(briefs, "brief"), counted(reports, "report"), attachments && counted(attachments, "attachment")]
    .filter(Boolean)
    .join(", ");
