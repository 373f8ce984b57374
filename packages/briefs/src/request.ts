import { ID_BODY } from "./ids.ts";

/** The words by which a prompt is known to hold a brief. The launcher looks for them too. */
export const MARKER = "Report back on Debrief brief ";

const REQUEST = new RegExp(`(?<!\\S)(?<!> )${MARKER}(b-${ID_BODY})\\b`, "g");

export function requestSentence(brief: string, outcomePath: string): string {
  return (
    `${MARKER}${brief} before you stop, also if you are blocked or need my answer: call the save_outcome tool ` +
    `with that id or, if you lack it, write \`${outcomePath}\` with a Status line (done, partial, blocked, ` +
    "question or not_worked), a short summary, and lists under Did, Decided, Open and Files."
  );
}

/** The briefs that a prompt asks a report for, in order. */
export const briefIdsIn = (prompt: string) => [
  ...new Set(Array.from(prompt.matchAll(REQUEST), (match) => match[1] as string)),
];

/** Removes what could end a paste or steer a terminal, and what would make a quoted request count as a brief. */
export function pasteable(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/(?![\n\t])[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu, "")
    .replace(/(Report[\s\p{Cf}]+back[\s\p{Cf}]+on[\s\p{Cf}]+)Debrief[\s\p{Cf}]+/gu, "$1the ");
}

/**
 * Makes text from reports, screenshots and imports safe to carry into a prompt, where an agent's client would attach
 * any `@path`, run a leading `!`, and trust its own tags.
 */
export function inert(text: string): string {
  return pasteable(text)
    .replace(/(?<![\\A-Za-z0-9])@|(?<!\\)@(?=[~./"])/g, "\\@")
    .replace(
      /<(?=\/?(?:pasted_content|system-reminder|task-notification|hook_|command-|bash-|local-command))/gi,
      "&lt;",
    )
    .replace(/^(\s*)!/, "$1\\!");
}
