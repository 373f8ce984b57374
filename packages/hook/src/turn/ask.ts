import { briefIdsIn, inert, outcomePath } from "@debrief/briefs/lite";
import type { CheckResult } from "@debrief/briefs/model";

export const ASK_OPENING = "Debrief asks once, before you stop.";

/** Some agents give an ask back as a prompt, with nothing but its words to tell it from the person's. */
export const isOwnAsk = (prompt: string) => prompt.includes(ASK_OPENING) && !briefIdsIn(prompt).length;

function reportRequest(home: string, briefs: string[]): string {
  const files = briefs.map((brief) => `\`${outcomePath(home, brief)}\``).join(" and ");
  const [which, each] = briefs.length > 1 ? ["briefs", "each"] : ["brief", "its"];
  return (
    `No report was saved for ${which} ${briefs.join(" and ")}. Call the save_outcome tool with ${each} id or, if you ` +
    `lack that tool, write ${files} with a Status line (done, partial, blocked, question or not_worked), a short ` +
    "summary, and lists under Did, Decided, Open and Files. Report only what happened. If the brief was only " +
    "discussed, give the status not_worked."
  );
}

/** Together the outputs stay well inside what agents pass on whole. */
const OUTPUT_CHARS = 6000;

/** The end of a command's output, as a quotation. */
export const quotedOutput = (output: string, limit = OUTPUT_CHARS) =>
  `> ${inert(output).replaceAll("\n", "\n> ").slice(-limit)}`;

const failure = ({ name, output }: CheckResult, _: number, all: CheckResult[]) =>
  `The user's done check failed: ${name}\n${quotedOutput(output, OUTPUT_CHARS / all.length)}`;

export function askText(
  home: string,
  { briefs, failed }: { briefs: string[]; failed: CheckResult[] },
  attended: boolean,
) {
  return [
    ASK_OPENING,
    ...failed.map(failure),
    failed.length ? "Put right what failed, or say why you cannot." : "",
    briefs.length ? reportRequest(home, briefs) : "",
    attended ? "" : "Only your last message is shown, so then end by giving your original answer again, in full.",
  ]
    .filter(Boolean)
    .join("\n\n");
}
