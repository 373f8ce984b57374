import { SYNC_BRANCH, type SyncRemote } from "@debrief/briefs/model";
import { type SubmitEvent, useState } from "react";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { SwitchSetting } from "../controls/Setting.tsx";
import { useChange } from "../settings/useChange.ts";
import { useProjects } from "../shell/view.ts";
import { Leaving } from "./Leaving.tsx";

function Tick({
  label,
  onChange,
  ...state
}: {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange(on: boolean): void;
}) {
  return (
    <label className="row">
      <input type="checkbox" className="check" onChange={({ target }) => onChange(target.checked)} {...state} />
      <span dir="auto">{label}</span>
    </label>
  );
}

interface RemoteDialogProps {
  /** Absent for a new one. */
  remote?: SyncRemote;
  onAgreed(id: string): void;
  onClose(): void;
}

export function RemoteDialog({ remote, onAgreed, onClose }: RemoteDialogProps) {
  const known = useProjects();
  const [url, setUrl] = useState(remote?.url ?? "");
  const [all, setAll] = useState(remote?.all ?? false);
  const [picked, setPicked] = useState(remote?.projects ?? []);
  const [attachments, setAttachments] = useState(remote?.attachments ?? false);
  const [automatic, setAutomatic] = useState(remote?.automatic ?? false);
  const { change, busy, refusal } = useChange();
  const sharing = { all, projects: picked, attachments };
  const preview = useQuery("sync.preview", sharing);
  // Projects may have been linked since they were chosen. The preview knows them by their ids of today.
  const chosen = preview.stale ? picked : (preview.data?.map(({ id }) => id) ?? picked);

  async function agree(event: SubmitEvent) {
    event.preventDefault();
    if (preview.stale) return;
    const choice = { ...sharing, automatic, remote: remote ? { id: remote.id } : { url } };
    if (await change(async () => onAgreed(await call("sync.agree", choice)))) onClose();
  }

  const forget = async (id: string) => (await change(() => call("sync.forget", id))) && onClose();

  return (
    <Dialog title={remote ? "Change sync" : "Add a remote"} onClose={onClose}>
      <form id="remote" className="dialog-body stack" onSubmit={agree}>
        <label className="stack">
          <b>Git remote</b>
          <input
            className="field"
            placeholder="git@host:you/memory.git"
            value={url}
            onChange={({ target }) => setUrl(target.value)}
            readOnly={Boolean(remote)}
            spellCheck={false}
            required
            data-autofocus
          />
        </label>
        <p className="meta">
          Debrief uses only its branch {SYNC_BRANCH}. Git has to reach it without asking for a password.
        </p>
        <fieldset className="sync-projects">
          <legend>Projects</legend>
          <Tick label="Every project, also later ones" checked={all} onChange={setAll} />
          {known.map(({ id, name }) => (
            <Tick
              key={id}
              label={name}
              checked={all || chosen.includes(id)}
              disabled={all}
              onChange={(on) => setPicked(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
          ))}
        </fieldset>
        <div>
          <SwitchSetting
            title="Send attachments"
            detail="Screenshots and files. They make the remote large."
            checked={attachments}
            onChange={setAttachments}
          />
          <SwitchSetting
            title="Sync automatically"
            detail="After each save and when the app starts. No agent waits for it."
            checked={automatic}
            onChange={setAutomatic}
          />
        </div>
        {preview.data && <Leaving projects={preview.data} attachments={attachments} />}
      </form>
      {(refusal ?? preview.error) && (
        <div className="dialog-body sync-refusal">
          <Notice>{refusal ?? preview.error}</Notice>
        </div>
      )}
      <div className="dialog-foot">
        {remote && <Button onClick={() => forget(remote.id)}>Stop syncing</Button>}
        <Button className="end" onClick={onClose}>
          Cancel
        </Button>
        <Button look="btn primary" type="submit" form="remote" aria-disabled={busy || preview.stale}>
          {busy ? "Reaching the remote…" : "Send and sync"}
        </Button>
      </div>
    </Dialog>
  );
}
