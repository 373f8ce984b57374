import type { ReactNode } from "react";
import { COMMANDS } from "../../contract/commands.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { keysOf } from "../commands/action.ts";
import { runCommand } from "../commands/run.ts";
import { IconButton } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Keys } from "../controls/Keys.tsx";
import { countIn, LISTS, type ListName, showList, useProjects, useView } from "./view.ts";

interface ItemProps {
  icon: ReactNode;
  label: string;
  className?: string;
  current?: boolean;
  onClick(): void;
  children?: ReactNode;
}

function Item({ icon, label, className = "nav", current, onClick, children }: ItemProps) {
  return (
    <button
      type="button"
      className={className}
      title={label}
      aria-current={current ? "page" : undefined}
      onClick={onClick}
    >
      {icon}
      <span className="label clip" dir="auto">
        {label}
      </span>
      {children}
    </button>
  );
}

/** `toLocaleString` would load the locale data, which is felt at launch. */
const grouped = (number: number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

const Count = ({ tasks, className = "meta" }: { tasks: number; className?: string }) =>
  tasks > 0 && <span className={`${className} end`}>{grouped(tasks)}</span>;

function Connection() {
  const rows = useQuery("agents.list", undefined, ["settings.changed", "window.focused"]).data?.rows;
  if (!rows) return null;
  const [icon, tone, label] = rows.some(({ broken, obstacle }) => broken || obstacle)
    ? (["alert", "warn", "Memory needs attention"] as const)
    : rows.some(({ on }) => on)
      ? (["dot", "accent", "Memory connected"] as const)
      : (["draft", "meta", "Memory not connected"] as const);
  return (
    <Item
      className="nav connection"
      icon={<Icon name={icon} className={tone} />}
      label={label}
      onClick={() => runCommand("settings")}
    />
  );
}

export function Sidebar() {
  const overview = useView((view) => view.overview);
  const current = useView(({ screen, project, list }) => (screen === "settings" ? screen : (project ?? list)));
  const drawn = useView((view) => view.drawn);
  const projects = useProjects();
  return (
    <nav className="side" aria-label="Debrief">
      <div className="window row" aria-hidden="true">
        <span className="mark" />
        <b className="label">Debrief</b>
      </div>
      <Item className="nav search" icon={<Icon name="search" />} label="Search" onClick={() => runCommand("search")}>
        <Keys keys={keysOf("search")} className="end" />
      </Item>
      <Item
        className="btn"
        icon={<Icon name="plus" className="accent" />}
        label="New brief"
        onClick={() => runCommand("compose")}
      >
        <Keys keys={keysOf("compose")} />
      </Item>
      {(Object.keys(LISTS) as ListName[]).map((list) => (
        <Item
          key={list}
          icon={<Icon name={LISTS[list].icon} />}
          label={COMMANDS[list].label}
          current={current === list}
          onClick={() => showList(list)}
        >
          {overview && list !== "done" && (
            <Count tasks={countIn(list, overview)} className={list === "needs" ? "count" : "meta"} />
          )}
        </Item>
      ))}
      <div className="row projects-title">
        <span className="meta label">Projects</span>
        <IconButton className="end" icon="plus" label="Add a project" onClick={() => runCommand("addProject")} />
      </div>
      <div className="projects">
        {projects.map(({ id, name, tasks }) => (
          <Item
            key={id}
            icon={
              <>
                <Icon name="folder" />
                <span className="initials" aria-hidden="true">
                  {[...name].slice(0, 2)}
                </span>
              </>
            }
            label={name}
            current={current === id}
            onClick={() => showList("all", id)}
          >
            <Count tasks={tasks} />
          </Item>
        ))}
      </div>
      {drawn && <Connection />}
      <Item
        icon={<Icon name="sliders" />}
        label="Settings"
        current={current === "settings"}
        onClick={() => runCommand("settings")}
      >
        <Keys keys={keysOf("settings")} className="end" />
      </Item>
    </nav>
  );
}
