import { useState } from "react";
import type { OtherHookRow } from "../../contract/hooks.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Section, Setting, Switch } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";
import { Path, WithPaths } from "../text/Path.tsx";
import { FormDialog } from "./FormDialog.tsx";
import { HookDialog } from "./HookDialog.tsx";
import { ON_ANY_CHANGE } from "./refresh.ts";
import { useChange } from "./useChange.ts";

const LONG_NAME = 80;

const flip = ({ id, on }: OtherHookRow, confirmed: boolean) => call("otherHooks.set", { hook: id, on: !on, confirmed });

function HookRow({ hook, onFlip, onShow }: { hook: OtherHookRow; onFlip(): void; onShow(): void }) {
  const name = hook.name.length > LONG_NAME ? `${hook.name.slice(0, LONG_NAME)}…` : hook.name;
  const [problem] = hook.problems;
  const where = ["Claude Code", hook.repository, hook.when].filter(Boolean).join(" · ");
  const detail = (
    <>
      {problem && <Icon name="alert" className="s" />}
      <WithPaths text={problem ?? where} />
    </>
  );
  return (
    <Setting title={name} detail={detail} warn={Boolean(problem)}>
      <Button look="quiet" aria-label={`Details of ${name}`} onClick={onShow}>
        Details
      </Button>
      <Switch label={name} checked={hook.on} onChange={onFlip} />
    </Setting>
  );
}

export function OtherHooks() {
  const { data: hooks, error } = useQuery("otherHooks.list", undefined, ON_ANY_CHANGE);
  const { change, refusal } = useChange();
  const [shown, setShown] = useState<OtherHookRow>();
  const [tracked, setTracked] = useState<OtherHookRow>();
  return (
    <Section title="Your other hooks" about="Already in Claude Code's settings. Turning one off doesn't delete it.">
      {(refusal ?? error) && <Notice>{refusal ?? error}</Notice>}
      {hooks?.map((hook) => (
        <HookRow
          key={hook.id}
          hook={hook}
          onShow={() => setShown(hook)}
          onFlip={() => (hook.tracked ? setTracked(hook) : change(() => flip(hook, false)))}
        />
      ))}
      {hooks?.length === 0 && <p className="setting meta">None in your settings, or in those of your projects.</p>}
      {shown && <HookDialog hook={shown} onClose={() => setShown(undefined)} />}
      {tracked && (
        <FormDialog
          title="Git tracks this file"
          submit={tracked.on ? "Turn it off" : "Turn it on"}
          onSubmit={() => flip(tracked, true)}
          onClose={() => setTracked(undefined)}
        >
          <p>
            This edits <Path path={tracked.file} />, so it will show as a change in that repository. If you commit it,
            it applies to everyone who shares the file.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

/** Shown while Claude Code is disconnected, so that nobody leaves Debrief with a hook of their own still parked. */
export function RestoreOffer() {
  const { data: hooks = [] } = useQuery("otherHooks.list", undefined, ["settings.changed"]);
  const parked = hooks.filter(({ on }) => !on);
  if (parked.length === 0) return null;
  const tracked = new Set(parked.filter((hook) => hook.tracked).map(({ file }) => file));
  async function restore() {
    for (const hook of parked) await flip(hook, true);
  }
  return (
    <Notice action={<Button onClick={() => attempt(restore)}>Restore</Button>}>
      Still turned off: {parked.map(({ name }) => name).join(", ")}.
      {tracked.size > 0 && ` Restoring edits ${[...tracked].join(" and ")}, which git tracks.`}
    </Notice>
  );
}
