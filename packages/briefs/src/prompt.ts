import type { Attachment } from "./model.ts";
import { inert, MARKER, pasteable } from "./request.ts";

const ATTACHED = "Attached to this brief:";
const BACKGROUND = "Background from Debrief, for context (the request is above):";
const SCREEN_TEXT_CHARS = 2000;

export interface PromptParts {
  words: string;
  /** Whether the user wrote the words here. Only then may an `@path` in them attach a file. */
  ownWords: boolean;
  /** Without a `path`, an attachment is only named. */
  attachments: (Attachment & { path?: string })[];
  /** The rules and the note, already inert. */
  background: string[];
  request: string;
}

export const quoted = (text: string) => inert(text.trim()).replace(/^/gm, "> ");

function attachmentLines({ name, path, text }: PromptParts["attachments"][number], place: number): string {
  const line = `${place + 1}. ${path ? `@"${path}"` : name}`;
  return text?.trim() ? `${line}, which shows this text:\n${quoted(text.slice(0, SCREEN_TEXT_CHARS))}` : line;
}

export function composePrompt({ words, ownWords, attachments, background, request }: PromptParts): string {
  const text = (ownWords ? pasteable(words) : inert(words)).replace(/^\s*\n/, "").trimEnd();
  const carried = background.filter(Boolean);
  return [
    // At the start of a prompt these would run a shell command or one of the agent's own.
    /^\s*[!/]/.test(text) ? `Brief: ${text}` : text,
    attachments.length ? [ATTACHED, ...attachments.map(attachmentLines)].join("\n") : "",
    carried.length ? [BACKGROUND, ...carried].join("\n\n") : "",
    request,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The user's words in a prompt that was composed for a brief, without what Debrief and the agent put around them. */
export function wordsIn(prompt: string, brief: string): string {
  const before = prompt.split(MARKER + brief)[0] ?? "";
  const previous = before.lastIndexOf(MARKER);
  const own = previous < 0 ? before : before.slice(previous).replace(/^.*?Open and Files\./s, "");
  const [words = ""] = own.split(`\n\n${BACKGROUND}`);
  return (
    (words.split(`\n\n${ATTACHED}`)[0] ?? "").replace(/<\/?pasted_content[^>\n]*>/g, "").trim() || "A pasted brief"
  );
}
