import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import type { TaskPage } from "../../contract/memory.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { runCommand } from "../commands/run.ts";
import { Button } from "../controls/Button.tsx";
import { Empty, Failure } from "../controls/Empty.tsx";
import { attempt } from "../controls/toast.ts";
import { LISTS, type ListName, selectTask, useView } from "../shell/view.ts";
import { pageOffset, pageQuery, ROW_HEIGHT, rowLayout } from "./layout.ts";
import { TaskItem } from "./TaskItem.tsx";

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

/** The place of the selection. With nothing selected, as after a deletion, the row that now has that place takes over. */
function useCursor(page: TaskPage, selected: string | undefined) {
  const cursor = useRef({ place: 0, task: selected }).current;
  useEffect(() => {
    const found = page.rows.findIndex(({ id }) => id === selected);
    if (found >= 0) cursor.place = page.offset + found;
    if (selected) cursor.task = selected;
    else {
      const others = page.rows.filter(({ id }) => id !== cursor.task);
      selectTask(others[Math.max(0, Math.min(cursor.place - page.offset, others.length - 1))]?.id);
    }
  }, [selected, page, cursor]);
  return cursor;
}

function Listbox({ title, page, onOffset }: { title: string; page: TaskPage; onOffset(offset: number): void }) {
  const { project, sort } = useView.getState();
  const selected = useView((view) => view.task);
  const reveal = useView((view) => view.reveal);
  const box = useRef<HTMLDivElement>(null);
  const cursor = useCursor(page, selected);
  const { topOf, headings, height } = rowLayout(page.total, sort === "recent" ? page.today : undefined);

  function scrollTo(place: number) {
    cursor.place = place;
    if (!box.current) return;
    const { scrollTop, clientHeight } = box.current;
    box.current.scrollTop =
      place && Math.min(topOf(place), Math.max(scrollTop, topOf(place) + ROW_HEIGHT - clientHeight));
  }

  useEffect(() => {
    if (!reveal) return;
    useView.setState({ reveal: undefined });
    const found = page.rows.findIndex(({ id }) => id === reveal);
    if (found >= 0) scrollTo(page.offset + found);
    // If the task is gone, its pane deals with that.
    else call("tasks.place", reveal).then(scrollTo, () => {});
  });

  async function goTo(place: number) {
    scrollTo(place);
    const query = { ...pageQuery(useView.getState(), place), limit: 1 };
    const row = page.rows[place - page.offset] ?? (await call("tasks.list", query)).rows[0];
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
    attempt(() => goTo(Math.max(0, Math.min(cursor.place + step, page.total - 1))));
  }

  return (
    <div
      ref={box}
      className="rows"
      role="listbox"
      tabIndex={0}
      aria-label={title}
      aria-activedescendant={page.rows.some(({ id }) => id === selected) ? `row-${selected}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => onOffset(pageOffset(currentTarget.scrollTop))}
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

/** One list in one order: it is made anew when either changes. */
export function Rows({ title }: { title: string }) {
  const view = useView.getState();
  const [offset, setOffset] = useState(0);
  const { data: page, error, refresh } = useQuery("tasks.list", pageQuery(view, offset));
  if (error) return <Failure title="The list could not be read" error={error} retry={refresh} />;
  if (!page) return <div className="rows loading" />;
  if (page.total > 0) return <Listbox title={title} page={page} onOffset={setOffset} />;
  return (
    <Empty icon={LISTS[view.list].icon} {...NOTHING[view.list]}>
      <Button icon="plus" onClick={() => runCommand("compose")}>
        Write a brief
      </Button>
    </Empty>
  );
}
