import { useState } from "react";
import { useQuery } from "../bridge/useQuery.ts";
import { type Choice, Picker } from "../controls/Picker.tsx";
import { closeDialog, type DialogOf } from "../shell/view.ts";
import { wordsOf } from "./Snippet.tsx";

/** Chooses another task of the same project: a recent one, or one that a search finds. */
export function TaskPicker({ label, from: { id: own, project }, onPick, onNewTask }: DialogOf<"pickTask">) {
  const [query, setQuery] = useState("");
  const recent = useQuery("tasks.list", { project, offset: 0, limit: 30 }, []);
  const found = useQuery("tasks.search", { query, project }, []);

  const words = wordsOf(query);
  const titles = new Map([
    ...(recent.data?.rows ?? [])
      .filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)))
      .map(({ id, title }) => [id, title] as const),
    ...(found.data ?? []).map(({ task, title }) => [task, title] as const),
  ]);
  titles.delete(own);
  const choices = [...titles].map(([id, label]): Choice => ({ id, label, icon: "open", run: () => onPick(id) }));
  if (onNewTask && !query) choices.unshift({ id: "new", icon: "plus", label: "A new task", run: onNewTask });
  const busy = recent.stale || found.stale;
  const nothing = query ? "No task of this project matches." : "This project has no other task.";
  return (
    <Picker
      label={label}
      query={query}
      onQuery={setQuery}
      choices={choices}
      busy={busy}
      message={recent.error ?? found.error ?? (choices.length || busy ? undefined : nothing)}
      onClose={closeDialog}
    />
  );
}
