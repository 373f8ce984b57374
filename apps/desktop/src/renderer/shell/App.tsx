import "./shell.css";
import { lazy, Suspense, useEffect } from "react";
import { call, isDesktop } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Composer } from "../composer/Composer.tsx";
import { Failure } from "../controls/Empty.tsx";
import { Toasts } from "../controls/Toasts.tsx";
import { useToasts } from "../controls/toast.ts";
import { TaskList } from "../tasks/TaskList.tsx";
import { Boundary } from "./Boundary.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Progress } from "./Progress.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { countIn, useView } from "./view.ts";

// The list does not wait for these, or for the Markdown parser that the task's pane brings.
const TaskPane = lazy(async () => ({ default: (await import("../tasks/TaskPane.tsx")).TaskPane }));
const Settings = lazy(async () => ({ default: (await import("../settings/Settings.tsx")).Settings }));
const Welcome = lazy(async () => ({ default: (await import("../welcome/Welcome.tsx")).Welcome }));

/** A hidden page gets no frames. */
const afterFrame = (work: () => void) =>
  void (document.hidden ? work() : requestAnimationFrame(() => setTimeout(work)));

function Screen() {
  const screen = useView((view) => view.screen);
  const { data: overview, error, refresh } = useQuery("tasks.overview", undefined);
  useEffect(() => {
    // A project that was linked into another has left the sidebar.
    const isGone = !overview?.projects.some(({ id }) => id === useView.getState().project);
    useView.setState({ overview, ...(isGone && { project: undefined }) });
    const needs = overview && countIn("needs", overview);
    document.title = needs ? `Debrief (${needs})` : "Debrief";
  }, [overview]);

  const task = useView((view) => view.task);
  const drawn = useView((view) => view.drawn);

  if (screen === "settings") return <Settings />;
  if (overview && !error && countIn("all", overview) === 0) return <Welcome />;
  return (
    <main className="panes">
      {error ? (
        <>
          <h1 className="unseen">Debrief</h1>
          <Failure title="Your memory could not be read" error={error} retry={refresh} />
        </>
      ) : (
        <>
          <TaskList />
          <Boundary subject={task}>
            <Suspense>{drawn && <TaskPane />}</Suspense>
          </Boundary>
        </>
      )}
    </main>
  );
}

export function App() {
  const screen = useView((view) => view.screen);
  const composing = useView((view) => view.composing);
  useEffect(
    () =>
      afterFrame(() => {
        useView.setState({ drawn: true });
        if (isDesktop) call("window.ready");
      }),
    [],
  );
  const covered = useToasts(({ hosts }) => hosts.length > 0);
  return (
    <>
      <Sidebar />
      <Boundary subject={screen}>
        <Suspense>
          <Screen />
        </Suspense>
      </Boundary>
      {composing && <Composer />}
      <Dialogs />
      <aside aria-label="Activity">
        <Progress />
        {!covered && <Toasts />}
      </aside>
    </>
  );
}
