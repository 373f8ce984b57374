import { type KeyboardEvent, useState } from "react";
import { keysPressed } from "../commands/keys.ts";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { Notice } from "./Notice.tsx";

interface TextDialogProps {
  title: string;
  label: string;
  submit: string;
  example?: string;
  rows?: number;
  onSubmit(text: string): Promise<unknown>;
  onClose(): void;
}

/** Asks for one text. If it is refused, the dialog stays and says why. */
export function TextDialog({ title, label, submit, example, rows = 1, onSubmit, onClose }: TextDialogProps) {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const ready = !busy && text.trim() !== "";

  function send() {
    setBusy(true);
    onSubmit(text)
      .then(onClose, ({ message }: Error) => setError(message))
      .finally(() => setBusy(false));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || keysPressed(event) !== (rows > 1 ? "CmdOrCtrl+Enter" : "Enter")) return;
    event.preventDefault();
    if (ready) send();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <div className="dialog-body stack">
        <label className="stack">
          {label}
          <textarea
            data-autofocus
            className="field"
            dir="auto"
            rows={rows}
            placeholder={example}
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={onKeyDown}
          />
        </label>
        {error && <Notice>{error}</Notice>}
      </div>
      <div className="dialog-foot">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="btn primary" disabled={!ready} onClick={send}>
          {submit}
        </Button>
      </div>
    </Dialog>
  );
}
