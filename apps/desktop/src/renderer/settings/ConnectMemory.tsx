import "./settings.css";
import { useState } from "react";
import type { ConnectionRow } from "../../contract/settings.ts";
import { RESTART_NOTICE } from "../../contract/settings-words.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Section, Switch, SwitchSetting } from "../controls/Setting.tsx";
import { toast } from "../controls/toast.ts";
import { age } from "../text/age.ts";
import { WithPaths } from "../text/Path.tsx";
import { useNow } from "../text/Time.tsx";
import { Changes } from "./Changes.tsx";
import { RestoreOffer } from "./OtherHooks.tsx";
import { ON_ANY_CHANGE } from "./refresh.ts";
import { useChange } from "./useChange.ts";

function warningOf({ broken, refusal, obstacle }: ConnectionRow): string | undefined {
  if (refusal) return refusal;
  if (broken) return "Its entries are missing or out of date. See Doctor.";
  return obstacle && `Connected, ${obstacle}`;
}

function AgentRow({ row, reported, onChange }: { row: ConnectionRow; reported?: string; onChange(on: boolean): void }) {
  const warning = warningOf(row);
  const ago = useNow(
    (now) => reported && age(reported, now, true).replace(/^(Just|Yesterday)/, (word) => word.toLowerCase()),
  );
  const status =
    warning ?? (row.on ? `Connected${ago ? `, last report ${ago}` : ""}` : row.found ? "Off" : "Not found");
  const icon = warning ? "alert" : row.on && "tick";
  return (
    <SwitchSetting
      title={row.place ? `${row.name} in ${row.place}` : row.name}
      detail={
        <>
          {icon && <Icon name={icon} className={warning ? "s" : "s accent"} />}
          <WithPaths text={status} />
        </>
      }
      warn={Boolean(warning)}
      checked={row.on}
      // Claude Code may be installed where a desktop launch cannot see it, and is what most people came for.
      disabled={!row.found && row.agent !== "claude"}
      onChange={onChange}
    />
  );
}

/** On a first run it lists only the agents that were found, with the changes on view. */
export function ConnectMemory({ firstRun = false }: { firstRun?: boolean }) {
  const { data, error } = useQuery("agents.list", undefined, ON_ANY_CHANGE);
  const { data: reports } = useQuery("agents.lastReports", undefined);
  const { change, busy, refusal } = useChange();
  const [showing, setShowing] = useState(false);
  const rows = (data?.rows ?? []).filter(({ found, agent }) => !firstRun || found || agent === "claude");
  const connected = rows.some(({ on }) => on);

  async function set(on: boolean, row?: ConnectionRow) {
    const done = await change(() => (row ? call("agents.set", { connection: row.id, on }) : call("agents.setAll", on)));
    if (done && on) toast(`Connected. ${RESTART_NOTICE}`);
  }

  return (
    <Section
      title="Connect memory"
      about="Agents read your task notes and report back here."
      control={<Switch big label="Connect memory" checked={connected} disabled={!data} onChange={set} />}
    >
      {(refusal ?? error) && (
        <Notice>
          <WithPaths text={refusal ?? error ?? ""} />
        </Notice>
      )}
      {data && !firstRun && !rows.some(({ agent, on }) => agent === "claude" && on) && <RestoreOffer />}
      <div aria-busy={busy}>
        {rows.map((row) => (
          <AgentRow key={row.id} row={row} reported={reports?.[row.agent]} onChange={(on) => set(on, row)} />
        ))}
      </div>
      {firstRun ? (
        !connected && <Changes />
      ) : (
        <p className="setting">
          <span className="meta">Debrief adds a few lines to each agent's settings.</span>
          <Button look="link" className="end" onClick={() => setShowing(true)}>
            Show changes
          </Button>
        </p>
      )}
      {showing && (
        <Dialog title="Changes to your agents' files" className="wide" onClose={() => setShowing(false)}>
          <div className="dialog-body">
            <Changes />
          </div>
        </Dialog>
      )}
    </Section>
  );
}
