import type { Rule } from "@debrief/briefs/model";
import { useState } from "react";
import { call } from "../bridge/call.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { LineEditor } from "../controls/LineEditor.tsx";
import { attempt } from "../controls/toast.ts";
import { remove } from "../tasks/actions.ts";

export function Rules({ project, rules }: { project: string; rules: Rule[] }) {
  const [editing, setEditing] = useState<string>();
  const editor = (rule?: Rule) => (
    <LineEditor
      label="Rule"
      text={rule?.text}
      onSave={(text) => call("rules.add", { project, text, replacing: rule?.id })}
      onClose={() => setEditing(undefined)}
    />
  );
  return (
    <ul className="rules" aria-label="Rules">
      {rules.map((rule) => {
        const { id, text, accepted } = rule;
        return (
          <li key={id} className="row">
            {editing === id ? (
              editor(rule)
            ) : (
              <p dir="auto">
                {text}
                {!accepted && (
                  <span className="meta warn">From another machine. No brief carries it until you accept it.</span>
                )}
              </p>
            )}
            {!accepted && (
              <Button look="link" onClick={() => attempt(() => call("rules.accept", { project, rule: id }))}>
                Accept
              </Button>
            )}
            <IconButton icon="edit" label="Edit rule" onClick={() => setEditing(id)} />
            <IconButton
              icon="close"
              label="Remove rule"
              onClick={() => attempt(() => remove({ kind: "rule", id, project }, "Rule removed."))}
            />
          </li>
        );
      })}
      {editing === "new" && <li className="row">{editor()}</li>}
      <li>
        <Button look="link" icon="plus" onClick={() => setEditing("new")}>
          Add a rule
        </Button>
      </li>
    </ul>
  );
}
