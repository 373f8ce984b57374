// What the store gives its callers. Free of Node, so that the renderer can import it.

export { count } from "./notes/text.ts";
export * from "./sync/model.ts";

export const TASK_STATES = ["draft", "working", "question", "open", "no_report", "done"] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const STATE_LABELS: Record<TaskState, string> = {
  draft: "Draft",
  working: "Working",
  question: "Needs your answer",
  open: "Open",
  no_report: "No report",
  done: "Done",
};

export const REPORT_STATUSES = ["done", "partial", "blocked", "question", "not_worked"] as const;
export type ReportStatus = (typeof REPORT_STATUSES)[number];

export const FILE_VERDICTS = ["changed", "not_changed", "unknown"] as const;
export type FileVerdict = (typeof FILE_VERDICTS)[number];

const MB = 1024 * 1024;
export const LIMITS = {
  briefBytes: MB,
  reportBytes: MB,
  attachmentBytes: 25 * MB,
  draftFiles: 100,
  noteChars: 4000,
  rulesChars: 1000,
};

/** An expected refusal, whose message is written for the user. Anything else that is thrown is a bug. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** What an agent says in a report, by either route. */
export interface ReportContent {
  status: ReportStatus;
  /** Markdown, including any text that fits no heading. */
  summary: string;
  did: string[];
  decided: string[];
  open: string[];
  files: string[];
  /** Ids of note lines that are now finished or overturned. */
  closes: string[];
}

/** What git said when the report was saved. */
export interface Evidence {
  branch: string | null;
  commits: { hash: string; subject: string }[];
  files: { path: string; verdict: FileVerdict }[];
}

export interface CheckResult {
  name: string;
  passed: boolean;
  /** The end of what a failed check printed. */
  output: string;
}

/** Every `at` is an ISO 8601 time. */
export interface Report extends ReportContent {
  id: string;
  at: string;
  /** False for an agent's last message, kept in place of a report, until the user accepts it. */
  confirmed: boolean;
  /** Kept from a later turn of the session, which changed files. */
  followUp: boolean;
  evidence: Evidence;
  checks: CheckResult[];
}

/** A brief's arrival in an agent's session. */
export interface Delivery {
  id: string;
  at: string;
  agent: string;
  session: string;
  branch: string | null;
}

export interface Attachment {
  name: string;
  /** Text read from a screenshot. */
  text?: string;
}

export interface Brief {
  id: string;
  task: string;
  project: string;
  /** Its place in the task, from 1. */
  number: number;
  at: string;
  text: string;
  /** `user` wrote it; an `agent` filed work under it; it came from an `import`, or was `adopted` from a prompt. */
  source: "user" | "agent" | "import" | "adopted";
  branch: string | null;
  attachments: Attachment[];
  /** Oldest first, as are the reports. */
  deliveries: Delivery[];
  reports: Report[];
}

export interface NoteLine {
  id: string;
  text: string;
  at: string;
  /** The brief whose report said it, or null if the user added it. */
  brief: { id: string; number: number } | null;
  /** Ticked or overturned. It is shown, and no longer carried. */
  closed: boolean;
  edited: boolean;
}

export interface Note {
  stands: NoteLine | null;
  /** Newest first, as are the decisions. */
  open: NoteLine[];
  decided: NoteLine[];
  /** Work went on after the last report. */
  wentOn: boolean;
}

export interface TaskRow {
  id: string;
  project: string;
  title: string;
  state: TaskState;
  /** The start of where it stands, on one line. */
  gist: string;
  branch: string | null;
  /** When a brief was last written, delivered or reported on. */
  updated: string;
  /** The id of its newest confirmed report. */
  lastReport: string | null;
}

export interface Task extends TaskRow {
  note: Note;
  /** Oldest first. */
  briefs: Brief[];
}

export interface Project {
  id: string;
  name: string;
  /** Where it is on this machine, last used first. Empty for a project that only came by sync or import. */
  folders: string[];
  /** The ids of the folders in `memory/` that make it up: more than one once projects are linked. */
  members: string[];
}

export interface Rule {
  id: string;
  text: string;
  /** False for a rule that came from another machine, until the user accepts it here. */
  accepted: boolean;
}

export interface FiledBrief {
  id: string;
  task: string;
  prompt: string;
  outcomePath: string;
}

export interface SearchHit {
  /** Null for a task that has lines of the user's and no brief. */
  brief: string | null;
  task: string;
  project: string;
  title: string;
  snippet: string;
}

/** A file in `memory/` or `inbox/` that was left out, and why. */
export interface StoreProblem {
  path: string;
  message: string;
}
