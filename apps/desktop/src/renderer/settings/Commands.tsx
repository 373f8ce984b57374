import { checkName } from "@debrief/hook/model";
import { useState } from "react";
import type { RepositoryView } from "../../contract/hooks.ts";
import { checkConditions } from "../../contract/settings-words.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { attempt } from "../controls/toast.ts";
import { CommandDialog } from "./CommandDialog.tsx";
import { type Kind, type Slot, saveCommand } from "./commands.ts";

const linesOf = ({ checks, formatters }: RepositoryView, kind: Kind) =>
  kind === "checks"
    ? checks.map((check) => ({ text: checkName(check), aside: checkConditions(check) }))
    : formatters.map(({ command }) => ({ text: command, aside: "" }));

function Line({ repository, text, aside }: { repository: RepositoryView; text: string; aside: string }) {
  return (
    <>
      <span className="clip project" title={repository.name}>
        {repository.name}
      </span>
      <span className="command">
        <code>{text}</code> {aside && <span className="meta">{aside}</span>}
      </span>
    </>
  );
}

/** The done checks or the formatters of every repository. */
export function Commands({ kind, repositories }: { kind: Kind; repositories: RepositoryView[] }) {
  const [editing, setEditing] = useState<Slot>();
  const [first] = repositories;
  if (!first) return <p className="meta">These are set per project. Add a project first.</p>;
  return (
    <>
      <ul>
        {repositories.flatMap((repository) => [
          ...linesOf(repository, kind).map((line, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the button keeps its focus while its command is edited
            <li key={`${repository.id} ${index}`} className="row">
              <Line repository={repository} {...line} />
              <IconButton
                icon="edit"
                label={`Edit ${line.text} in ${repository.name}`}
                onClick={() => setEditing({ repository, index })}
              />
            </li>
          )),
          ...(kind === "formatters" ? repository.suggested : []).map((formatter) => (
            <li key={`${repository.id} ${formatter.command}`} className="row">
              <Line repository={repository} text={formatter.command} aside="Suggested, not running yet" />
              <Button
                look="link"
                aria-label={`Use ${formatter.command} in ${repository.name}`}
                onClick={() => attempt(() => saveCommand("formatters", { repository }, formatter))}
              >
                Use
              </Button>
            </li>
          )),
        ])}
      </ul>
      <Button look="link" onClick={() => setEditing({ repository: first })}>
        {kind === "checks" ? "Add a check" : "Add a formatter"}
      </Button>
      {editing && (
        <CommandDialog kind={kind} slot={editing} repositories={repositories} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}
