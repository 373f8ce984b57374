import "./timeline.css";
import type { Attachment, Brief } from "@debrief/briefs/model";
import { count } from "@debrief/briefs/model";
import { useEffect, useRef, useState } from "react";
import type { TaskView } from "../../contract/memory.ts";
import { call } from "../bridge/call.ts";
import { copyBrief } from "../composer/send.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { isPicture, Picture } from "../controls/Picture.tsx";
import { attempt } from "../controls/toast.ts";
import { showDialog, useView } from "../shell/view.ts";
import { Time } from "../text/Time.tsx";
import { briefActions } from "./actions.ts";
import { Instructions } from "./Instructions.tsx";
import { Reports } from "./Reports.tsx";

const FOLD_CHARS = 420;
const AGENTS = new Map([
  ["claude", "Claude Code"],
  ["codex", "Codex"],
  ["gemini", "Gemini CLI"],
  ["cursor", "Cursor"],
]);
const SOURCES = { user: "", agent: "Filed by an agent", import: "Imported", adopted: "Written on another machine" };

function Words({ text }: { text: string }) {
  const [unfolded, setUnfolded] = useState(false);
  const start = text.slice(0, FOLD_CHARS).split("\n").slice(0, 6).join("\n");
  const long = start.length < text.length;
  return (
    <div className="words">
      <p className="verbatim" dir="auto">
        <q>{long && !unfolded ? `${start.trimEnd().toWellFormed()}…` : text}</q>
      </p>
      {long && (
        <Button look="link" onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "Show less" : "Show all"}
        </Button>
      )}
    </div>
  );
}

function Attached({ brief, name, text }: Attachment & { brief: string }) {
  if (!isPicture(name))
    return (
      <span className="chip row">
        <Icon name="file" className="s meta" />
        <span className="clip">{name}</span>
      </span>
    );
  const load = () => call("briefs.attachment", { brief, name });
  return (
    <button
      type="button"
      className="thumb"
      aria-label={`View ${name}`}
      title={name}
      onClick={() => showDialog({ kind: "picture", name, text, load })}
    >
      <Picture load={load} alt="" className="shot" />
    </button>
  );
}

function Entry({ task, brief, newest }: { task: TaskView; brief: Brief; newest: boolean }) {
  const { id, reports, deliveries, attachments } = brief;
  const asked = useView((view) => view.brief === id && (view.briefAsked ?? true));
  const [toggled, setToggled] = useState<boolean>();
  const entry = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!asked) return;
    setToggled(true);
    entry.current?.scrollIntoView({ block: "nearest" });
    entry.current?.focus({ preventScroll: true });
  }, [asked]);

  const unconfirmed = reports.some(({ confirmed }) => !confirmed);
  // A report that the user accepts stays in view.
  if (unconfirmed && toggled === undefined) setToggled(true);
  const isLatestReport = id === task.briefs.findLast((other) => other.reports.length > 0)?.id;
  const unfolded = toggled || isLatestReport;
  const working = newest && task.state === "working";
  const unreported = deliveries.length > 0 && !working && !reports.some(({ confirmed }) => confirmed);
  const agents = new Set(deliveries.map(({ agent }) => AGENTS.get(agent) ?? agent));
  const by = [...agents].join(", ") || SOURCES[brief.source] || (reports.length === 0 && "Not sent yet");
  const branch = deliveries.at(-1)?.branch ?? brief.branch;
  const beside = attachments.length === 1 && isPicture(attachments[0]?.name ?? "");
  const files = attachments.map((file) => <Attached key={file.name} brief={id} {...file} />);

  return (
    <li
      ref={entry}
      className={unreported ? "brief unreported" : "brief"}
      aria-label={`Brief ${brief.number}`}
      tabIndex={-1}
    >
      <div className="when">
        <h3>Brief {brief.number}</h3>
        <Time at={brief.at} long />
      </div>
      <div>
        <div className="ask">
          <div>
            <Words text={brief.text} />
            <div className="by row meta">
              {by}
              {branch && (
                <span className="row clip">
                  <Icon name="branch" className="s" />
                  <code className="clip">{branch}</code>
                </span>
              )}
              <Menu label={`More for brief ${brief.number}`} items={briefActions(task, brief)} />
              {reports.length > 0 && !isLatestReport && (
                <Button
                  look="quiet"
                  className="end unfold"
                  aria-expanded={unfolded}
                  onClick={() => setToggled(!unfolded)}
                >
                  {unfolded ? "Hide" : "Show"} {reports.length > 1 ? count(reports.length, "report") : "report"}
                  <Icon name="down" className="s" />
                </Button>
              )}
            </div>
          </div>
          {beside && files}
        </div>
        {!beside && files.length > 0 && <div className="attached">{files}</div>}
        {unfolded && <Reports brief={brief} stands={task.note.stands} />}
        {reports.length === 0 && (
          <p className="row next">
            {working ? (
              <span className="meta">The agent is working. Its report will show here.</span>
            ) : (
              <>
                {unreported && <span className="flag warn">No report came back.</span>}
                <Button look="link" onClick={() => attempt(() => copyBrief(id))}>
                  {deliveries.length ? "Copy it again" : "Copy it"}
                </Button>
                <Button look="link" onClick={() => showDialog({ kind: "pasteAnswer", brief: id })}>
                  Paste an answer
                </Button>
              </>
            )}
          </p>
        )}
        {(unfolded || reports.length === 0) && <Instructions files={task.instructions[id]} />}
      </div>
    </li>
  );
}

export function Timeline({ task, onEarlier }: { task: TaskView; onEarlier(): void }) {
  return (
    <section className="timeline" aria-label="Briefs">
      <header className="row">
        <h2>Briefs</h2>
        <span className="meta">{task.briefs.length ? "Newest first" : "None are left"}</span>
      </header>
      <ol>
        {task.briefs.toReversed().map((brief, place) => (
          <Entry key={brief.id} task={task} brief={brief} newest={place === 0} />
        ))}
      </ol>
      {task.earlier > 0 && (
        <Button className="earlier" onClick={onEarlier}>
          Show earlier briefs ({task.earlier.toLocaleString("en")})
        </Button>
      )}
    </section>
  );
}
