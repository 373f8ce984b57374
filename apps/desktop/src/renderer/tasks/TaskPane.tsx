import "./pane.css";
import { STATE_LABELS } from "@debrief/briefs/model";
import { memo, type ReactNode, useDeferredValue, useEffect, useState } from "react";
import { COMMANDS } from "../../contract/commands.ts";
import type { TaskView } from "../../contract/memory.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { actionsOf, keysOf } from "../commands/action.ts";
import { keysLabel } from "../commands/keys.ts";
import { runCommand } from "../commands/run.ts";
import { Button } from "../controls/Button.tsx";
import { Failure } from "../controls/Empty.tsx";
import { Icon } from "../controls/Icon.tsx";
import { LineEditor } from "../controls/LineEditor.tsx";
import { Menu } from "../controls/Menu.tsx";
import { edit, selectTask, useProjectName, useView } from "../shell/view.ts";
import { Path } from "../text/Path.tsx";
import { rename, taskRunners } from "./actions.ts";
import { Note } from "./Note.tsx";
import { toneOf } from "./states.ts";
import { Timeline } from "./Timeline.tsx";

const BRIEFS_AT_ONCE = 10;

function Title({ task }: { task: TaskView }) {
  const editing = useView((view) => view.editing === "title");
  return (
    <header className="title">
      <h1 dir="auto" onDoubleClick={() => edit("title")}>
        {editing ? (
          <LineEditor
            label="Title"
            text={task.title}
            onSave={(title) => rename(task, title)}
            onClose={() => edit(undefined)}
          />
        ) : (
          task.title
        )}
      </h1>
      <span className={`state row ${toneOf(task.state) || "meta"}`}>
        <Icon name={task.state} className="s" />
        {STATE_LABELS[task.state]}
      </span>
    </header>
  );
}

const Detail = memo(({ task, onEarlier }: { task: TaskView; onEarlier(task: TaskView): void }) => {
  const { pickUp: _, ...runners } = taskRunners(task);
  return (
    <section className="detail" aria-label="Task">
      <header className="bar">
        <Icon name="folder" className="meta" />
        <b className="clip project" dir="auto">
          {useProjectName(task.project)}
        </b>
        {task.folder && <Path className="meta clip" path={task.folder.path} />}
        <span className="end" />
        <Menu label="More for this task" items={actionsOf(runners)} />
        <Button icon="copy" onClick={() => runCommand("handOff")}>
          Copy hand-off
        </Button>
        <Button look="btn primary" onClick={() => runCommand("pickUp")}>
          Pick this up
        </Button>
      </header>
      <div key={task.id} id="task" className="page" tabIndex={-1}>
        <Title task={task} />
        <Note task={task} />
        <Timeline task={task} onEarlier={() => onEarlier(task)} />
      </div>
    </section>
  );
});

function Selected({ id }: { id: string }) {
  const through = useView((view) => view.brief);
  const [unfolded, setUnfolded] = useState<TaskView>();
  const briefs = BRIEFS_AT_ONCE + (unfolded?.id === id ? unfolded.briefs.length : 0);
  const { data, error, stale, refresh } = useQuery("tasks.get", { id, briefs, through });
  // A long task is drawn between frames.
  const task = useDeferredValue(data);

  useEffect(() => {
    if (stale || data === undefined) return;
    // It was deleted, or merged into another.
    if (data?.id !== id) selectTask(data?.id);
    useView.setState({ shown: data ?? undefined });
    return () => useView.setState({ shown: undefined });
  }, [id, data, stale]);

  if (error)
    return (
      <Blank>
        <Failure title="This task could not be read" error={error} retry={refresh} />
      </Blank>
    );
  return task ? <Detail task={task} onEarlier={setUnfolded} /> : <Blank />;
}

const Blank = ({ children }: { children?: ReactNode }) => (
  <div className="detail">
    <div className="bar">
      <h1 className="unseen">No task</h1>
    </div>
    {children}
  </div>
);

export function TaskPane() {
  const id = useView((view) => view.task);
  if (id) return <Selected id={id} />;
  return (
    <Blank>
      <dl className="hints meta">
        {(["compose", "search", "settings"] as const).map((command) => (
          <div key={command} className="row">
            <dt>{COMMANDS[command].label}</dt>
            <dd className="end">
              <kbd>{keysLabel(keysOf(command) ?? "")}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Blank>
  );
}
