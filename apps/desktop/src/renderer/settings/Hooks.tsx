import { HOOK_NAMES, type HookName, SECRET_MODES, type SecretMode } from "@debrief/hook/model";
import { Fragment, type ReactNode, useState } from "react";
import type { HookChoice, Switchboard } from "../../contract/hooks.ts";
import { HOOK_WORDS } from "../../contract/settings-words.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { IconButton } from "../controls/Button.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Section, SwitchSetting } from "../controls/Setting.tsx";
import { Commands } from "./Commands.tsx";
import { Field, FormDialog } from "./FormDialog.tsx";
import { ON_ANY_CHANGE } from "./refresh.ts";
import { useChange } from "./useChange.ts";

const MODE_LABELS: Record<SecretMode, string> = { replace: "Use a placeholder", deny: "Refuse", ask: "Ask me" };

function optionsOf(
  board: Switchboard,
  set: (choice: HookChoice) => void,
  editJudge: () => void,
): Partial<Record<HookName, ReactNode>> {
  return {
    secrets: (
      <fieldset className="row choices" aria-label="When a command holds a secret">
        {SECRET_MODES.map((secrets) => (
          <label key={secrets} className="row">
            <input
              className="radio"
              type="radio"
              name="secrets"
              checked={board.secrets === secrets}
              onChange={() => set({ name: "secrets", on: true, secrets })}
            />
            {MODE_LABELS[secrets]}
          </label>
        ))}
      </fieldset>
    ),
    format: <Commands kind="formatters" repositories={board.repositories} />,
    checks: (
      <>
        <Commands kind="checks" repositories={board.repositories} />
        <label className="row">
          <input
            className="check"
            type="checkbox"
            checked={board.checkSubagents}
            onChange={({ target }) => set({ name: "checks", on: true, checkSubagents: target.checked })}
          />
          Also when a subagent stops
        </label>
      </>
    ),
    judge: (
      <p className="row">
        <span className="command" dir="auto">
          {board.judge}
        </span>
        <IconButton icon="edit" label="Edit the judge's condition" onClick={editJudge} />
      </p>
    ),
  };
}

export function Hooks() {
  const { data: board, error } = useQuery("hooks.get", undefined, ON_ANY_CHANGE);
  const { change, refusal } = useChange();
  const [askingJudge, setAskingJudge] = useState(false);
  const set = (choice: HookChoice) => change(() => call("hooks.set", choice));
  const options = board ? optionsOf(board, set, () => setAskingJudge(true)) : {};

  return (
    <Section title="Hooks" about="Small steps that run on their own while an agent works.">
      {(refusal ?? error) && <Notice>{refusal ?? error}</Notice>}
      {HOOK_NAMES.map((name) => (
        <Fragment key={name}>
          <SwitchSetting
            title={HOOK_WORDS[name].title}
            detail={HOOK_WORDS[name].about}
            checked={board?.hooks.includes(name) ?? false}
            disabled={!board}
            onChange={(on) => (name === "judge" && on ? setAskingJudge(true) : set({ name, on }))}
          />
          {board?.hooks.includes(name) && options[name] && <div className="hook-options">{options[name]}</div>}
        </Fragment>
      ))}
      <p className="setting meta">
        The first two work in Claude Code, Codex, Gemini CLI and Cursor; the rest in Claude Code.
      </p>
      {askingJudge && (
        <FormDialog
          title="Judge each turn"
          submit="Use this condition"
          onSubmit={({ judge = "" }) => call("hooks.set", { name: "judge", on: true, judge })}
          onClose={() => setAskingJudge(false)}
        >
          <Field
            data-autofocus
            required
            pattern=".*\S.*"
            dir="auto"
            label="What must be true before the agent stops?"
            name="judge"
            placeholder="Every change in behaviour has a test"
            hint="Claude Code asks a model at every stop, in every project. That spends tokens on your account."
            defaultValue={board?.judge}
          />
        </FormDialog>
      )}
    </Section>
  );
}
