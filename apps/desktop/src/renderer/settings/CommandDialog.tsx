import { CHECK_SECONDS, type Check, type Formatter } from "@debrief/hook/model";
import { useState } from "react";
import type { RepositoryView } from "../../contract/hooks.ts";
import { type Kind, removeCommand, type Slot, saveCommand } from "./commands.ts";
import { Field, FormDialog } from "./FormDialog.tsx";

function CheckFields({ check = { run: "" } }: { check?: Check }) {
  const [runs, setRuns] = useState("run" in check);
  const [turns, setTurns] = useState(check.when ? "when" : check.everyTurn ? "every" : "changing");
  return (
    <>
      <label className="labelled">
        The work is done when
        <select className="field" value={String(runs)} onChange={({ target }) => setRuns(target.value === "true")}>
          <option value="true">a command exits 0</option>
          <option value="false">a file has changed</option>
        </select>
      </label>
      {runs ? (
        <div className="pair">
          <Field
            data-autofocus
            required
            label="Command"
            name="run"
            placeholder="npm test"
            defaultValue={"run" in check ? check.run : ""}
          />
          <Field
            label="Seconds allowed"
            name="seconds"
            type="number"
            placeholder={String(CHECK_SECONDS)}
            defaultValue={"run" in check ? check.seconds : ""}
          />
        </div>
      ) : (
        <Field
          data-autofocus
          required
          label="File or glob"
          name="changed"
          placeholder="CHANGELOG.md"
          defaultValue={"changed" in check ? check.changed : ""}
        />
      )}
      <label className="labelled">
        Check after
        <select className="field" name="turns" value={turns} onChange={({ target }) => setTurns(target.value)}>
          <option value="changing">turns that changed the project's files</option>
          <option value="when">turns that changed certain files</option>
          <option value="every">every turn</option>
        </select>
      </label>
      {turns === "when" && (
        <Field required label="Those files" name="when" placeholder="packages/api/**" defaultValue={check.when} />
      )}
    </>
  );
}

function FormatterFields({ formatter }: { formatter?: Formatter }) {
  return (
    <>
      <Field
        data-autofocus
        required
        label="Command"
        name="command"
        placeholder="gofmt -w"
        hint="The edited file is added as its last argument."
        defaultValue={formatter?.command}
      />
      <Field
        label="File endings"
        name="endings"
        placeholder=".ts .tsx"
        hint="Leave this empty for every file."
        defaultValue={formatter?.extensions.join(" ")}
      />
    </>
  );
}

interface CommandDialogProps {
  kind: Kind;
  slot: Slot;
  repositories: RepositoryView[];
  onClose(): void;
}

export function CommandDialog({ kind, slot, repositories, onClose }: CommandDialogProps) {
  const { repository, index } = slot;
  const adding = index === undefined;
  const noun = kind === "checks" ? "check" : "formatter";

  function save({
    project,
    turns,
    seconds,
    endings = "",
    command = "",
    ...fields
  }: Record<string, string | undefined>) {
    const place = { repository: repositories.find(({ id }) => id === project) ?? repository, index };
    if (kind === "formatters") return saveCommand(kind, place, { command, extensions: [endings] });
    const limit = seconds === undefined ? undefined : Number(seconds);
    return saveCommand(kind, place, { ...fields, seconds: limit, everyTurn: turns === "every" || undefined });
  }

  return (
    <FormDialog
      title={adding ? `Add a ${noun}` : `Edit a ${noun} of ${repository.name}`}
      submit={adding ? "Add" : "Save"}
      onSubmit={save}
      onRemove={adding ? undefined : () => removeCommand(kind, slot)}
      onClose={onClose}
    >
      {adding && (
        <label className="labelled">
          Project
          <select className="field" name="project">
            {repositories.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {kind === "checks" ? (
        <CheckFields check={repository.checks[index ?? -1]} />
      ) : (
        <FormatterFields formatter={repository.formatters[index ?? -1]} />
      )}
    </FormDialog>
  );
}
