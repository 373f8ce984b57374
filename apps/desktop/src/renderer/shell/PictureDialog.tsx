import { Dialog } from "../controls/Dialog.tsx";
import { Picture } from "../controls/Picture.tsx";
import { closeDialog, type DialogOf } from "./view.ts";

export function PictureDialog({ name, text, load }: DialogOf<"picture">) {
  return (
    <Dialog title={name} className="picture-dialog" onClose={closeDialog}>
      <div className="dialog-body stack">
        <Picture load={load} alt={name} className="whole" />
        {text !== undefined && (
          <label className="stack">
            <span className="meta">Text read from it</span>
            <textarea className="field" dir="auto" rows={5} readOnly value={text} />
          </label>
        )}
      </div>
    </Dialog>
  );
}
