import { STATE_LABELS, type TaskRow } from "@debrief/briefs/model";
import { memo } from "react";
import { Icon } from "../controls/Icon.tsx";
import { selectTask, useProjectName } from "../shell/view.ts";
import { Time } from "../text/Time.tsx";
import { toneOf, UNREPORTED } from "./states.ts";

type TaskItemProps = TaskRow & { place: number; total: number; top: number; selected: boolean; inProject: boolean };

export const TaskItem = memo(
  ({ id, title, state, gist, project, branch, updated, place, total, top, selected, inProject }: TaskItemProps) => {
    const projectName = useProjectName(project);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
      <div
        id={`row-${id}`}
        className={`task ${state}`}
        style={{ top }}
        role="option"
        aria-selected={selected}
        aria-posinset={place + 1}
        aria-setsize={total}
        onClick={() => selectTask(id)}
      >
        <Icon name={state} className={toneOf(state) || "meta"} />
        <b className="clip" dir="auto">
          {title}
        </b>
        <p className="clip" dir="auto">
          {(state !== "no_report" && gist) || UNREPORTED[state]}
        </p>
        <span className="task-facts meta">
          <em className={toneOf(state)}>{STATE_LABELS[state]}</em>
          {!inProject && (
            <span className="clip">
              <bdi>{projectName}</bdi>
            </span>
          )}
          {branch && (
            <span className="clip" title={branch}>
              <bdi>{branch}</bdi>
            </span>
          )}
        </span>
        <Time at={updated} />
      </div>
    );
  },
);
