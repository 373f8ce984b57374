import { Fragment, useState } from "react";
import type { HookTrial } from "../../contract/doctor.ts";
import type { OtherHookRow } from "../../contract/hooks.ts";
import { call } from "../bridge/call.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Path } from "../text/Path.tsx";
import { useChange } from "./useChange.ts";

function Facts({ facts }: { facts: Record<string, string> }) {
  return Object.entries(facts)
    .filter(([, text]) => text.trim())
    .map(([name, text]) => (
      <Fragment key={name}>
        <dt>{name}</dt>
        <dd>
          <pre>{text.trim()}</pre>
        </dd>
      </Fragment>
    ));
}

/** One of the user's hooks: what it is, what Doctor says of it, and the way to try it. */
export function HookDialog({ hook, onClose }: { hook: OtherHookRow; onClose(): void }) {
  const { change, busy, refusal } = useChange();
  const [trial, setTrial] = useState<HookTrial>();
  const warnings = new Set([...hook.problems, ...(trial?.warnings ?? []), ...(refusal ? [refusal] : [])]);
  return (
    <Dialog title={hook.name} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long output must scroll by keyboard */}
      <div className="dialog-body stack" tabIndex={0}>
        <dl className="facts">
          <Facts facts={{ Runs: hook.text }} />
          <dt>When</dt>
          <dd>{hook.when.replace(/^./, (first) => first.toUpperCase())}</dd>
          <dt>Set in</dt>
          <dd>
            <Path path={hook.file} />
          </dd>
          {trial && (
            <Facts
              facts={{
                Input: trial.input,
                Exit: String(trial.code ?? "none"),
                Output: trial.stdout,
                Errors: trial.stderr,
              }}
            />
          )}
        </dl>
        <p role="status">{trial && <b>{trial.verdict}</b>}</p>
        {[...warnings].map((warning) => (
          <Notice key={warning}>{warning}</Notice>
        ))}
      </div>
      {hook.testable && (
        <div className="dialog-foot">
          <span className="meta">This really runs the command, on a sample event.</span>
          <Button
            className="end"
            onClick={() => busy || change(async () => setTrial(await call("doctor.testHook", hook.id)))}
          >
            {busy ? "Running…" : "Test this hook"}
          </Button>
        </div>
      )}
    </Dialog>
  );
}
