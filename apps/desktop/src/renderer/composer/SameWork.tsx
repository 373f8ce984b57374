import { STATE_LABELS } from "@debrief/briefs/model";
import { type ReactNode, useEffect } from "react";
import { useQuery } from "../bridge/useQuery.ts";
import { useProjects } from "../shell/view.ts";
import { Time } from "../text/Time.tsx";
import { changeDraft, useDraft } from "./draft.ts";

function Option({ task, title, children }: { task?: string; title: string; children: ReactNode }) {
  const checked = useDraft(({ draft }) => draft.task === task);
  return (
    <label className="row">
      <input className="radio" type="radio" name="task" checked={checked} onChange={() => changeDraft({ task })} />
      <span className="clip" dir="auto">
        {title}
      </span>
      <span className="meta end">{children}</span>
    </label>
  );
}

/** Suggests tasks as the user types. Only the user ever picks one. */
export function SameWork() {
  const draft = useDraft((state) => state.draft);
  const { data: tasks, stale } = useQuery("draft.suggest", draft);
  const isGone = Boolean(draft.task && tasks && !stale && !tasks.some(({ id }) => id === draft.task));
  useEffect(() => void (isGone && changeDraft({ task: undefined })), [isGone]);

  const hasTasks = useProjects().some(({ id, tasks }) => id === draft.project && tasks > 0);
  if (!hasTasks) return null;
  return (
    <div className="same" role="radiogroup" aria-label="Same work?">
      <div className="row">
        <h3>Same work?</h3>
        <span className="meta">Pick a task and the agent gets its note too.</span>
      </div>
      <Option title="New task">Starts with an empty note</Option>
      {tasks?.map(({ id, title, state, updated }) => (
        <Option key={id} task={id} title={title}>
          {STATE_LABELS[state]} · <Time at={updated} />
        </Option>
      ))}
    </div>
  );
}
