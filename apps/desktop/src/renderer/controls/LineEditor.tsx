import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { attempt } from "./toast.ts";

interface LineEditorProps {
  label: string;
  text?: string;
  onSave(text: string): Promise<unknown>;
  onClose(): void;
}

/** Edits a line in place. Enter or leaving it saves, Escape cancels, and a refused text stays to be corrected. */
export function LineEditor({ label, text = "", onSave, onClose }: LineEditorProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const state = useRef({ finished: false, opener: document.activeElement as HTMLElement | null }).current;
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  async function finish(typed: string) {
    if (state.finished) return;
    state.finished = true;
    if (typed && typed !== text && !(await attempt(() => onSave(typed).then(() => true)))) {
      state.finished = false;
      return;
    }
    if (document.activeElement === field.current) requestAnimationFrame(() => state.opener?.focus());
    onClose();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    finish(event.key === "Enter" ? event.currentTarget.value.trim() : text);
  }

  return (
    <textarea
      ref={field}
      className="field line-editor"
      rows={1}
      dir="auto"
      aria-label={label}
      placeholder={label}
      defaultValue={text}
      onKeyDown={onKeyDown}
      onBlur={({ target }) => document.hasFocus() && finish(target.value.trim())}
    />
  );
}
