import type { ComponentProps, ReactNode } from "react";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { useChange } from "./useChange.ts";

interface FormDialogProps {
  title: string;
  submit: string;
  /** Gets the text of each named field that is not empty. */
  onSubmit(fields: Record<string, string | undefined>): Promise<unknown>;
  onRemove?(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** If its change is refused, the dialog stays and says why. */
export function FormDialog({ title, submit, onSubmit, onRemove, onClose, children }: FormDialogProps) {
  const { change, refusal } = useChange();
  const closeAfter = async (action: () => Promise<unknown>) => (await change(action)) && onClose();
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          const fields = [...new FormData(event.currentTarget)].map(([name, text]) => [
            name,
            String(text).trim() || undefined,
          ]);
          closeAfter(() => onSubmit(Object.fromEntries(fields)));
        }}
      >
        <div className="dialog-body">
          {children}
          {refusal && <Notice>{refusal}</Notice>}
        </div>
        <div className="dialog-foot">
          {onRemove && <Button onClick={() => closeAfter(onRemove)}>Remove</Button>}
          <Button className="end" onClick={onClose}>
            Cancel
          </Button>
          <Button look="btn primary" type="submit">
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function Field({ label, hint, ...input }: ComponentProps<"input"> & { label: string; hint?: string }) {
  return (
    <label className="labelled">
      {label}
      <input className="field" spellCheck={false} autoComplete="off" {...input} />
      {hint && <span className="meta">{hint}</span>}
    </label>
  );
}
