import { count, type SyncRemote } from "@debrief/briefs/model";
import { useState } from "react";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { toast } from "../controls/toast.ts";
import { useProjects } from "../shell/view.ts";
import { Time } from "../text/Time.tsx";
import { RemoteDialog } from "./RemoteDialog.tsx";
import "./sync.css";

interface RemoteProps {
  remote: SyncRemote;
  busy: boolean;
  onSync(): void;
  onChange(): void;
}

function Remote({ remote, busy, onSync, onChange }: RemoteProps) {
  const { url, all, projects, attachments, automatic, synced, problem, skipped } = remote;
  const names = useProjects().flatMap(({ id, name }) => (projects.includes(id) ? name : []));
  const facts = [all ? "Every project" : names.join(", "), attachments && "attachments", automatic && "automatic"];
  const detail = (
    <span>
      {facts.filter(Boolean).join(" · ")} · {synced ? "Last synced: " : "Not synced yet"}
      {synced && <Time at={synced} long />}
    </span>
  );
  return (
    <fieldset className="remote" aria-label={url}>
      <Setting title={url} detail={detail}>
        {/* A disabled button would lose the keyboard's place. */}
        <Button aria-disabled={busy} onClick={() => busy || onSync()}>
          {busy ? "Syncing…" : "Sync now"}
        </Button>
        <Button onClick={onChange}>Change…</Button>
      </Setting>
      {problem && <Notice>{problem}</Notice>}
      {skipped.length > 0 && (
        <Notice title="Some of the remote's files were left out">
          {[...new Set(skipped.map(({ message }) => message))].join(" ")}
        </Notice>
      )}
    </fieldset>
  );
}

export function SyncSettings() {
  const { data: remotes } = useQuery("sync.remotes", undefined);
  const [editing, setEditing] = useState<SyncRemote | "new">();
  const [running, setRunning] = useState<string[]>([]);

  async function sync(id: string) {
    setRunning((ids) => [...ids, id]);
    await call("sync.now", id).then(
      ({ sent, received, otherProjects }) => {
        const others = otherProjects ? ` The remote holds ${count(otherProjects, "other project")}.` : "";
        toast(`Sent ${count(sent, "file")}, received ${received}.${others}`);
      },
      // The remote's row shows why.
      () => {},
    );
    setRunning((ids) => ids.filter((other) => other !== id));
  }

  const add = (
    <Button className="end" onClick={() => setEditing("new")}>
      Add a remote…
    </Button>
  );
  return (
    <Section title="Sync" about="Between computers or with a team, through git." control={add}>
      {remotes?.map((remote) => (
        <Remote
          key={remote.id}
          remote={remote}
          busy={running.includes(remote.id)}
          onSync={() => sync(remote.id)}
          onChange={() => setEditing(remote)}
        />
      ))}
      {remotes?.length === 0 && <p className="setting meta">Off. Memory stays on this machine.</p>}
      {editing && (
        <RemoteDialog
          remote={editing === "new" ? undefined : editing}
          onAgreed={sync}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}
