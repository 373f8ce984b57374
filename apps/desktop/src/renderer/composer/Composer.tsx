import "./composer.css";
import { type ClipboardEvent, type DragEvent, type KeyboardEvent, useEffect, useState } from "react";
import { isDesktop } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Review } from "../capture/Review.tsx";
import { TalkButton } from "../capture/TalkButton.tsx";
import { keysPressed } from "../commands/keys.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Keys } from "../controls/Keys.tsx";
import { Menu } from "../controls/Menu.tsx";
import { Notice } from "../controls/Notice.tsx";
import { attempt, toast } from "../controls/toast.ts";
import { showDialog, showTask, useProjects, useView } from "../shell/view.ts";
import { Attachments, attachFiles } from "./Attachments.tsx";
import { chooseProject, closeComposer, compose, discardDraft, fileDraft, isBlank, useDraft } from "./draft.ts";
import { Preview } from "./Preview.tsx";
import { SameWork } from "./SameWork.tsx";
import { copyBrief, copyForChat, openInClaude } from "./send.ts";
import { Where } from "./Where.tsx";
import { Words } from "./Words.tsx";

const COPY_KEYS = "CmdOrCtrl+Enter";

async function discard() {
  toast("Draft discarded.", { undo: await discardDraft() });
  closeComposer();
}

function onPaste(event: ClipboardEvent) {
  const { files, types } = event.clipboardData;
  // A spreadsheet or a word processor adds a picture of the text that was copied.
  if (files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
  event.preventDefault();
  attachFiles(files);
}

export function Composer() {
  const { draft, held, saved } = useDraft();
  const { data: preview, error } = useQuery("draft.preview", draft);
  const [busy, setBusy] = useState(false);
  const [dropping, setDropping] = useState(false);
  const couldHaveProject = useProjects().length > 0 && !draft.project;
  useEffect(() => void (couldHaveProject && compose()), [couldHaveProject]);
  const ready = !busy && held.length === 0 && draft.text.trim() !== "";

  async function file(send: (brief: string) => unknown) {
    if (!ready) return;
    if (!draft.project) return showDialog({ kind: "addProject", onAdded: chooseProject });
    setBusy(true);
    const filed = await attempt(fileDraft);
    if (!filed) return setBusy(false);
    // The clipboard is written while the window still has the focus.
    await attempt(() => send(filed.id));
    const { project } = useView.getState();
    showTask(filed.task);
    if (project === draft.project) useView.setState({ project, reveal: undefined });
    closeComposer();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (keysPressed(event) !== COPY_KEYS || event.nativeEvent.isComposing) return;
    event.preventDefault();
    file(copyBrief);
  }

  function onDrag(event: DragEvent) {
    setDropping(event.type === "dragover" && event.dataTransfer.types.includes("Files"));
    if (event.type === "drop") attachFiles(event.dataTransfer.files);
  }

  const more = [
    ...(ready
      ? [
          { label: "Copy for a browser chat", run: () => file(copyForChat) },
          { label: "Save for later", run: () => file(() => toast("Saved as a draft task.")) },
        ]
      : []),
    { label: "Discard draft", run: discard },
  ];
  return (
    <Dialog
      title="New brief"
      className={dropping ? "composer dropping" : "composer"}
      beside={<Where />}
      onClose={closeComposer}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div className="sheet">
        <Words />
        <Review />
        <Attachments>{isDesktop && <TalkButton />}</Attachments>
        {error && <Notice>{error}</Notice>}
        {preview && preview.secrets.length > 0 && (
          <Notice title={`This holds a secret: ${preview.secrets.join(", ")}`}>
            It will be masked in what is stored and in what the agent gets. If the agent needs it, name a variable that
            holds it.
          </Notice>
        )}
        <SameWork />
        <Preview prompt={preview?.prompt} />
      </div>
      <div className="dialog-foot">
        <span className={saved ? "meta" : "meta warn"}>
          {saved ? !isBlank(draft) && "Draft saved" : "The draft could not be saved"}
        </span>
        <Menu label="More for this brief" items={more} className="btn square">
          <Icon name="more" />
        </Menu>
        {isDesktop && (
          <Button icon="terminal" disabled={!ready} onClick={() => file((brief) => openInClaude(brief, draft.folder))}>
            Open in Claude Code
          </Button>
        )}
        <Button look="btn primary" disabled={!ready} onClick={() => file(copyBrief)}>
          Copy brief
          <Keys keys={COPY_KEYS} />
        </Button>
      </div>
    </Dialog>
  );
}
