/** The prompt hook acts on a command only if its file holds this line. Without it, the command is the user's own. */
export const COMMAND_MARK = "# Written by Debrief, and removed by `debrief disconnect`.";

const commandFile = (name: string, header: string[], body: string) => ({
  /** Its name in Claude Code's `commands` folder. */
  name: `${name}.md`,
  content: ["---", COMMAND_MARK, ...header, "disable-model-invocation: true", "---", body, ""].join("\n"),
});

/**
 * `/brief` and `/debrief`. The prompt hook does their work, from the raw prompt. They leave out `$ARGUMENTS` and run
 * nothing, so the user's words never come near a shell.
 */
export const commandFiles = () => [
  commandFile(
    "brief",
    ["description: File this request as a Debrief brief, with its task's note", "argument-hint: what to do"],
    "Do what the user asks in the arguments below. Debrief's hook adds the task's note and says how to report. " +
      "If it added nothing, report with the debrief server's save_outcome tool, giving a title.",
  ),
  commandFile(
    "debrief",
    ["description: Save a closing report of this session's work in Debrief"],
    "Save a closing report of this session's work: where it stands, what you did, what was decided, what is open, " +
      "and the files. Report only what happened, and do no new work. Debrief's hook says how to report. " +
      "If it added nothing, use the debrief server's save_outcome tool, giving a title.",
  ),
];
