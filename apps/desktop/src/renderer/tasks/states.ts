import type { TaskState } from "@debrief/briefs/model";

export const toneOf = (state: TaskState) => (state === "question" ? "accent" : state === "no_report" ? "warn" : "");

/** What to say of a task that no report has spoken for. */
export const UNREPORTED: Record<TaskState, string> = {
  draft: "Written, not sent to an agent yet.",
  working: "An agent is on it.",
  no_report: "The agent stopped without reporting back.",
  question: "The agent has a question.",
  open: "No report yet.",
  done: "Marked as done.",
};
