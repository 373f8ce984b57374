// What the page and the command line both say. Free of the schema library, which the page never loads.
import type { Check, HookName } from "@debrief/hook/model";

export const RESTART_NOTICE = "Sessions that are already open need a restart to get the memory server.";

export const HOOK_WORDS: Record<HookName, { title: string; about: string }> = {
  report: { title: "Ask for a report", about: "Reminds the agent once if it stops without reporting back." },
  context: {
    title: "Restore context at start and after compaction",
    about: "Hands the task's note back to the agent.",
  },
  secrets: { title: "Keep secrets out of commands", about: "Catches a key or token before the command runs." },
  format: { title: "Format after edits", about: "Runs the project's formatter on each file that the agent edits." },
  checks: { title: "Done checks per project", about: "These must pass before an agent can call the work done." },
  judge: { title: "Judge each turn", about: "A model checks your condition at every stop. This spends tokens." },
  audit: { title: "Record loaded instructions", about: "Shows which CLAUDE.md and rule files a brief's session read." },
};

export const checkConditions = (check: Check) =>
  [
    check.when ? `when ${check.when} changed` : check.everyTurn && "every turn",
    "seconds" in check && check.seconds && `up to ${check.seconds} s`,
  ]
    .filter(Boolean)
    .join(", ");

export const problemCount = ({ length }: unknown[]) => (length === 1 ? "one problem" : `${length || "no"} problems`);
