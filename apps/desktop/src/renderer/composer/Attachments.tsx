import { type ReactNode, useRef } from "react";
import type { Draft } from "../../contract/draft.ts";
import { call } from "../bridge/call.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { isPicture, Picture } from "../controls/Picture.tsx";
import { attempt } from "../controls/toast.ts";
import { showDialog } from "../shell/view.ts";
import { attach, detach, useDraft } from "./draft.ts";

export function attachFiles(files: FileList | null) {
  for (const file of files ?? []) attempt(() => attach({ name: file.name, content: file }));
}

function Chip({ id, name }: Draft["attachments"][number]) {
  const load = () => call("draft.readFile", id);
  const view = () => showDialog({ kind: "picture", name, load });
  return (
    <span className="chip row">
      {isPicture(name) ? (
        <button type="button" aria-label={`View ${name}`} onClick={view}>
          <Picture load={load} alt="" className="shot" />
        </button>
      ) : (
        <Icon name="file" className="s meta" />
      )}
      <span className="clip" dir="auto" title={name}>
        {name}
      </span>
      <IconButton icon="close" label={`Remove ${name}`} onClick={() => attempt(() => detach(id))} />
    </span>
  );
}

/** The draft's files but for its crops, which come with their text, and the buttons that add more. */
export function Attachments({ children }: { children?: ReactNode }) {
  const attachments = useDraft(({ draft }) => draft.attachments);
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <div className="attach row">
      {attachments
        .filter(({ text }) => text === undefined)
        .map((file) => (
          <Chip key={file.id} {...file} />
        ))}
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          attachFiles(target.files);
          target.value = "";
        }}
      />
      <span className="row end">
        <Button icon="clip" onClick={() => chooser.current?.click()}>
          Attach
        </Button>
        {children}
      </span>
    </div>
  );
}
