import type { StoreProblem } from "../model.ts";
import { count } from "../notes/text.ts";

/** The one branch that sync uses, so that a remote can hold code as well. */
export const SYNC_BRANCH = "debrief-memory";

export const HISTORY_WARNING =
  "Git history keeps what you later delete or forget. Anyone who can read the remote can read all that was ever sent.";

/** What the user lets leave this machine. */
export interface Sharing {
  /** Every project, also those that are started later. */
  all: boolean;
  /** Otherwise these. */
  projects: string[];
  attachments: boolean;
}

export interface SyncChoice extends Sharing {
  url: string;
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

export const previewLine = ({ briefs, reports, attachments }: SyncPreview["projects"][number]) =>
  [count(briefs, "brief"), count(reports, "report"), attachments && count(attachments, "attachment")]
    .filter(Boolean)
    .join(", ");
