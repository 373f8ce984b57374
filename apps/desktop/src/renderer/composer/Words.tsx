import { LIMITS } from "@debrief/briefs/model";
import type { ClipboardEvent } from "react";
import { toast } from "../controls/toast.ts";
import { changeDraft, useDraft } from "./draft.ts";

/** Past this, a field that grows with its text is slow to type in. */
const GROWING_CHARS = 5000;
/** Past this, the browser's own paste, which goes line by line, takes seconds. */
const PASTE_CHARS = 100_000;

const caretAtEnd = (field: HTMLTextAreaElement | null) =>
  field?.setSelectionRange(field.value.length, field.value.length);

function pasteLongText(event: ClipboardEvent<HTMLTextAreaElement>) {
  const { currentTarget: field, clipboardData } = event;
  const text = clipboardData.getData("text/plain");
  if (text.length < PASTE_CHARS) return;
  event.preventDefault();
  if (new Blob([text]).size > LIMITS.briefBytes) {
    return toast(`A brief is limited to ${LIMITS.briefBytes >> 20} MB, so this was not pasted. Attach it as a file.`, {
      failed: true,
    });
  }
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  changeDraft({ text: field.value });
}

export function Words() {
  const text = useDraft(({ draft }) => draft.text);
  return (
    <textarea
      ref={caretAtEnd}
      data-autofocus
      className={text.length > GROWING_CHARS ? "long" : undefined}
      dir="auto"
      aria-label="Brief"
      placeholder="What should the agent do? Paste or drop screenshots and files."
      value={text}
      onChange={({ target }) => changeDraft({ text: target.value })}
      onPaste={pasteLongText}
    />
  );
}
