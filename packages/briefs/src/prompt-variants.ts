// A stored brief for where its ordinary prompt will not do: a chat in a browser, and a link of limited length.
import { promptParts } from "./filing.ts";
import type { Memory } from "./memory.ts";
import { LIMITS, Refusal } from "./model.ts";
import { noteText } from "./notes/carry.ts";
import { clip, oneLine } from "./notes/text.ts";
import { composePrompt, type PromptParts } from "./prompt.ts";
import { recordPath } from "./records/write.ts";
import { inert } from "./request.ts";
import { openInbox } from "./turn/inbox.ts";
import { requireBrief } from "./turn/reports.ts";

const CHAT_REQUEST =
  "End your answer with a report that I can paste back into my notes: a Status line (done, partial, blocked or " +
  "question), a short summary, and lists under the headings Did, Decided and Open.";

/** Names no path on this machine and no tool. The user adds the attachments to the chat, and pastes the answer back. */
export function chatPrompt(memory: Memory, id: string): string {
  const { task, parts } = promptParts(memory, id);
  const { stands, open, decided } = task.note;
  const list = (heading: string, lines: typeof open) => {
    const items = lines.filter(({ closed }) => !closed).map(({ text }) => `- ${oneLine(text)}`);
    return items.length ? [heading, ...items] : [];
  };
  const note = [
    ...(stands ? [`Where it stands: ${clip(oneLine(stands.text), LIMITS.noteChars / 4)}`] : []),
    ...list("Open:", open),
    ...list("Decided:", decided),
  ];
  return composePrompt({
    ...parts,
    attachments: parts.attachments.map(({ name, text }) => ({ name, text })),
    background: [parts.background[0] ?? "", clip(inert(note.join("\n")), LIMITS.noteChars)],
    request: CHAT_REQUEST,
  });
}

/**
 * Claude Code does this to a link's prompt. It can lengthen a text, and turn a harmless sign such as `＠` into one that
 * acts, so it is done here first.
 */
const folded = (text: string) => text.replace(/[\p{Cf}\p{Co}\p{Cn}]/gu, "").normalize("NFKC");

/**
 * The prompt for a link, whole if it `fits`. Otherwise the brief's own record is attached in place of its words: no copy
 * is made, so nothing outlives a deletion. The note is then shortened as far as need be, and last the attachments.
 */
export function linkPrompt(memory: Memory, id: string, fits: (prompt: string) => boolean): string {
  const { task, parts } = promptParts(memory, id);
  openInbox(memory.home, id);
  const compose = (changed: Partial<PromptParts>) => {
    const { words, attachments, background, ...rest } = { ...parts, ...changed };
    return composePrompt({
      ...rest,
      words: folded(words),
      attachments: attachments.map((file) => ({ ...file, text: file.text && folded(file.text) })),
      background: background.map((text) => inert(folded(text))),
    });
  };
  const whole = compose({});
  if (fits(whole)) return whole;

  const record = recordPath(memory.home, requireBrief(memory.home, id).project, { owner: id, id, tombstone: false });
  const words = `My request is the text of @"${record}" below its front matter. Read all of it, and do it. The get_brief tool also gives it, with every attachment.`;
  const attachments = parts.attachments.map(({ name, path }) => ({ name, path }));
  const [rules = ""] = parts.background;
  const notePointer = `This task has a note. Call get_task with id ${task.id} to read it.`;
  const backgrounds = [
    ...[1, 0.5, 0.25].map((share) => [rules, noteText(task, LIMITS.noteChars * share)]),
    [rules, parts.background[1] ? notePointer : ""],
  ];
  for (let kept = attachments.length; kept >= 0; kept--) {
    for (const background of backgrounds) {
      const prompt = compose({ words, ownWords: true, attachments: attachments.slice(0, kept), background });
      if (fits(prompt)) return prompt;
    }
  }
  throw new Refusal("The project's rules alone are too long for a link. Copy the brief instead.");
}
