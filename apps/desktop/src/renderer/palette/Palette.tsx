import { useState } from "react";
import type { TaskView } from "../../contract/memory.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { actionsOf } from "../commands/action.ts";
import { currentRunners } from "../commands/run.ts";
import { type Choice, Picker } from "../controls/Picker.tsx";
import { closeDialog, showList, showTask, useProjects, useView } from "../shell/view.ts";
import { briefActions } from "../tasks/actions.ts";
import { Snippet, wordsOf } from "./Snippet.tsx";

function commandChoices(shown: TaskView | undefined): Choice[] {
  const { search: _, ...runners } = currentRunners();
  const newest = shown?.briefs.at(-1);
  return [
    ...actionsOf(runners),
    ...(shown && newest
      ? briefActions(shown, newest).map((action) => ({ ...action, label: `Brief ${newest.number}: ${action.label}` }))
      : []),
  ].map((action) => ({ ...action, id: action.label, icon: "right" }));
}

export function Palette() {
  const [query, setQuery] = useState("");
  const shown = useView(({ screen, shown }) => (screen === "tasks" ? shown : undefined));
  const commands = commandChoices(shown);
  const projects = useProjects();
  const { data: hits = [], error, stale } = useQuery("tasks.search", { query }, ["removal.settled"]);

  const words = wordsOf(query);
  const places = projects.map(
    ({ id, name }): Choice => ({ id, icon: "folder", label: name, aside: "Project", run: () => showList("all", id) }),
  );
  const named = [...commands, ...places].filter(({ label }) => {
    const own = wordsOf(label);
    return words.length ? words.every((word) => own.some((part) => part.startsWith(word))) : !query.trim();
  });
  const found = hits.map(
    ({ brief, task, project, title, snippet }): Choice => ({
      id: brief ?? task,
      icon: "file",
      label: title,
      aside: projects.find(({ id }) => id === project)?.name,
      detail: <Snippet text={snippet} words={words} />,
      run: () => showTask(task, brief ?? undefined),
    }),
  );
  const choices = [...named, ...found];
  return (
    <Picker
      label="Search briefs, reports and actions"
      query={query}
      onQuery={setQuery}
      choices={choices}
      busy={stale}
      message={error ?? (choices.length || stale ? undefined : "Nothing matches. Try fewer or other words.")}
      onClose={closeDialog}
    />
  );
}
