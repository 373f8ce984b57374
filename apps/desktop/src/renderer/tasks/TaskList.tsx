import "./list.css";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { COMMANDS } from "../../contract/commands.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { runCommand } from "../commands/run.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Empty, Failure } from "../controls/Empty.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { attempt } from "../controls/toast.ts";
import { LISTS, type ListName, selectTask, useProjectName, useView } from "../shell/view.ts";
import { pageOffset, pageQuery, ROW_HEIGHT, rowLayout } from "./layout.ts";
import { TaskItem } from "./TaskItem.tsx";

const SORTS = { recent: "Recent", oldest: "Oldest", title: "By title" };

const NOTHING: Record<ListName, { title: string; about: string }> = {
  needs: { title: "Nothing needs you", about: "Questions from agents, and briefs that got no report, show up here." },
  working: {
    title: "No agent is working",
    about: "A task is here from when you paste its brief until the agent stops.",
  },
  all: { title: "No tasks yet", about: "A task starts with a brief." },
  done: {
    title: "Nothing is done yet",
    about: "A task is done when its report leaves nothing open, or when you say so.",
  },
};

function Rows({ title }: { title: string }) {
  const { list, project, sort, task } = useView.getState();
  const selected = useView((view) => view.task);
  const [offset, setOffset] = useState(0);
  const query = pageQuery(useView.getState(), offset);
  const { data: page, error, refresh } = useQuery("tasks.list", query);
  const box = useRef<HTMLDivElement>(null);
  const cursor = useRef({ place: 0, task }).current;

  const found = page?.rows.findIndex(({ id }) => id === selected) ?? -1;
  if (page && found >= 0) cursor.place = page.offset + found;
  // With nothing selected, as after a deletion, the row that now has the last one's place takes over.
  useEffect(() => {
    if (selected || !page) return;
    const rows = page.rows.filter(({ id }) => id !== cursor.task);
    const next =
      rows[Math.max(0, Math.min(cursor.place - page.offset, rows.length - 1))] ??
      (page.total === 1 ? undefined : page.rows[0]);
    if (next) selectTask(next.id);
  }, [selected, page, cursor]);
  if (selected) cursor.task = selected;

  if (error) return <Failure title="The list could not be read" error={error} retry={refresh} />;
  if (!page) return <div className="rows loading" />;
  if (page.total === 0) {
    return (
      <Empty icon={LISTS[list].icon} {...NOTHING[list]}>
        <Button icon="plus" onClick={() => runCommand("compose")}>
          Write a brief
        </Button>
      </Empty>
    );
  }

  const { topOf, headings, height } = rowLayout(page.total, sort === "recent" ? page.today : undefined);

  async function goTo(wanted: number) {
    if (!page || !box.current) return;
    const place = Math.max(0, Math.min(wanted, page.total - 1));
    const { scrollTop, clientHeight } = box.current;
    box.current.scrollTop = place
      ? Math.min(topOf(place), Math.max(scrollTop, topOf(place) + ROW_HEIGHT - clientHeight))
      : 0;
    cursor.place = place;
    const row =
      page.rows[place - page.offset] ?? (await call("tasks.list", { ...query, offset: place, limit: 1 })).rows[0];
    if (row && cursor.place === place) selectTask(row.id);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") return document.getElementById("task")?.focus();
    const screenful = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const step = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      PageDown: screenful,
      PageUp: -screenful,
      End: Infinity,
      Home: -Infinity,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    attempt(() => goTo(cursor.place + step));
  }

  return (
    <div
      ref={box}
      className="rows"
      role="listbox"
      tabIndex={0}
      aria-label={title}
      aria-activedescendant={found >= 0 ? `row-${selected}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setOffset(pageOffset(currentTarget.scrollTop))}
    >
      <div style={{ height }} aria-hidden="true">
        {headings.map(({ text, top }) => (
          <span key={text} className="heading meta" style={{ top }}>
            {text}
          </span>
        ))}
      </div>
      {page.rows.map((row, at) => (
        <TaskItem
          key={row.id}
          {...row}
          place={page.offset + at}
          total={page.total}
          top={topOf(page.offset + at)}
          selected={row.id === selected}
          inProject={project !== undefined}
        />
      ))}
    </div>
  );
}

export function TaskList() {
  const list = useView((view) => view.list);
  const project = useView((view) => view.project);
  const sort = useView((view) => view.sort);
  const title = useProjectName(project) ?? COMMANDS[list].label;
  const sorts = Object.entries(SORTS).map(([name, label]) => ({
    label,
    chosen: name === sort,
    run: () => useView.setState({ sort: name as typeof sort }),
  }));
  return (
    <section className="list" aria-label="Tasks">
      <header className="bar">
        <h2 className="clip" dir="auto">
          {title}
        </h2>
        {project && (
          <IconButton icon="sliders" label="Project rules and settings" onClick={() => runCommand("editProject")} />
        )}
        <Menu label={`Order: ${SORTS[sort]}`} className="quiet end" items={sorts}>
          {SORTS[sort]}
          <Icon name="down" className="s" />
        </Menu>
      </header>
      <Rows key={`${list} ${project} ${sort}`} title={title} />
    </section>
  );
}
