import "./note.css";
import type { NoteLine } from "@debrief/briefs/model";
import { type ReactNode, useEffect, useId, useState } from "react";
import type { TaskView } from "../../contract/memory.ts";
import { call } from "../bridge/call.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Folded } from "../controls/Folded.tsx";
import { Icon } from "../controls/Icon.tsx";
import { LineEditor } from "../controls/LineEditor.tsx";
import { attempt } from "../controls/toast.ts";
import { edit, useView } from "../shell/view.ts";
import { Markdown } from "../text/Markdown.tsx";
import { answer, remove } from "./actions.ts";
import { UNREPORTED } from "./states.ts";

type List = "open" | "decided";
const stopEditing = () => edit(undefined);

function Origin({ line: { brief, edited } }: { line: NoteLine }) {
  if (!brief) return <span className="cite quiet">You</span>;
  return (
    <Button look="quiet" className="cite" onClick={() => useView.setState({ brief: brief.id, briefAsked: Date.now() })}>
      Brief {brief.number}
      {edited && ", edited"}
    </Button>
  );
}

/** An open item that reads as a question or came with one. A question with no such item is in the summary. */
function asksUser({ state, note, lastReport }: TaskView, line: NoteLine, list: List | "stands") {
  const cameWithQuestion = ({ id }: NoteLine) => state === "question" && id.startsWith(`${lastReport}-`);
  if (list === "stands") return state === "question" && !note.open.some(cameWithQuestion);
  return list === "open" && (cameWithQuestion(line) || /[?？؟]/.test(line.text));
}

function Line({ task, line, list }: { task: TaskView; line: NoteLine; list: List | "stands" }) {
  const textId = useId();
  const editing = useView((view) => view.editing === line.id);
  const [closed, setClosed] = useState(line.closed);
  useEffect(() => setClosed(line.closed), [line]);
  const which = { task: task.id, line: line.id };

  function close(closed: boolean) {
    setClosed(closed);
    attempt(() => call("lines.setClosed", { ...which, closed }));
  }

  const tool = (label: string, icon: ReactNode, run: () => unknown) => (
    <Button look="quiet" aria-describedby={textId} title={label} onClick={() => attempt(run)}>
      {icon}
      {label}
    </Button>
  );
  return (
    <li className={`line ${list} ${closed ? "closed" : ""}`}>
      {list === "open" && (
        <input
          className="check"
          type="checkbox"
          aria-labelledby={textId}
          checked={closed}
          onChange={({ target }) => close(target.checked)}
        />
      )}
      {editing && (
        <LineEditor
          label="Line"
          text={line.text}
          onSave={(text) => call("lines.edit", { ...which, text })}
          onClose={stopEditing}
        />
      )}
      <div className="words" hidden={editing}>
        <div id={textId}>
          <Markdown text={line.text} />
        </div>
        {!closed && asksUser(task, line, list) && (
          <Button look="link" aria-describedby={textId} onClick={() => attempt(() => answer(task, line.id))}>
            Answer
          </Button>
        )}
      </div>
      <div className="aside">
        <span className="tools">
          {list === "decided" && tool(closed ? "Restore" : "Overturn", null, () => close(!closed))}
          {tool("Edit", <Icon name="edit" className="s" />, () => edit(line.id))}
          {tool("Forget", <Icon name="close" className="s" />, () =>
            remove({ kind: "line", id: line.id, task: task.id }, "Forgotten."),
          )}
        </span>
        <Origin line={line} />
      </div>
    </li>
  );
}

const LISTS = {
  open: { title: "Open", add: "Add an open item", none: "Nothing is open." },
  decided: { title: "Decided", add: "Add a decision", none: "No decisions yet." },
};

function Lines({ task, list }: { task: TaskView; list: List }) {
  const adding = useView((view) => view.editing === list);
  const { title, add, none } = LISTS[list];
  // What was closed before the task was opened goes last. A line that is ticked now stays under the pointer.
  const [wasClosed] = useState(() => new Set(task.note[list].filter(({ closed }) => closed).map(({ id }) => id)));
  const lines = task.note[list].toSorted((a, b) => Number(wasClosed.has(a.id)) - Number(wasClosed.has(b.id)));
  return (
    <>
      <dt>
        {title}
        <IconButton icon="plus" label={add} onClick={() => edit(list)} />
      </dt>
      <dd>
        <ul aria-label={title}>
          {adding && (
            <li className="line">
              <LineEditor
                label={add}
                onSave={(text) => call("lines.add", { task: task.id, list, text })}
                onClose={stopEditing}
              />
            </li>
          )}
          <Folded items={lines}>{(line) => <Line key={line.id} task={task} line={line} list={list} />}</Folded>
          {lines.length === 0 && !adding && <li className="line none">{none}</li>}
        </ul>
      </dd>
    </>
  );
}

export function Note({ task }: { task: TaskView }) {
  const { stands, wentOn } = task.note;
  return (
    <dl className="note">
      <dt>Where it stands</dt>
      <dd>
        <ul aria-label="Where it stands">
          {stands ? (
            <Line key={stands.id} task={task} line={stands} list="stands" />
          ) : (
            <li className="line none">{UNREPORTED[task.state]}</li>
          )}
        </ul>
        {wentOn && (
          <p className="row flag warn">
            <Icon name="alert" className="s" />
            Work went on after the last report, so this may be behind the code.
          </p>
        )}
      </dd>
      <Lines task={task} list="open" />
      <Lines task={task} list="decided" />
    </dl>
  );
}
