// What the window is showing.
import type { TaskState } from "@debrief/briefs/model";
import { create } from "zustand";
import type { Overview, TaskView } from "../../contract/memory.ts";
import type { PathPurpose } from "../../contract/window.ts";
import type { IconName } from "../controls/Icon.tsx";

export const LISTS = {
  needs: { icon: "inbox", states: ["question", "no_report"] },
  working: { icon: "working", states: ["working"] },
  all: { icon: "all", states: undefined },
  done: { icon: "done", states: ["done"] },
} satisfies Record<string, { icon: IconName; states: TaskState[] | undefined }>;
export type ListName = keyof typeof LISTS;

type DialogView =
  | { kind: "palette" }
  | { kind: "addProject"; onAdded?(project: string): void }
  | { kind: "project"; project: string }
  | { kind: "pickTask"; label: string; from: TaskView; onPick(task: string): unknown; onNewTask?(): unknown }
  | { kind: "pasteAnswer"; brief: string }
  | { kind: "picture"; name: string; text?: string; load(): Promise<string> }
  | { kind: "typePath"; purpose: PathPurpose; onPath(path: string): Promise<unknown> };

export type DialogOf<Kind> = Extract<DialogView, { kind: Kind }>;

export interface View {
  screen: "tasks" | "settings";
  list: ListName;
  project?: string;
  sort: "recent" | "oldest" | "title";
  task?: string;
  /** A task whose row the list has yet to scroll to. */
  reveal?: string;
  /** A brief of that task to bring into view. */
  brief?: string;
  /** When that was last asked for, so that asking twice scrolls twice. */
  briefAsked?: number;
  /** The selected task, once it has loaded. */
  shown?: TaskView;
  /** What is being typed in place: "title", "open" or "decided" for a new line, or a line's id. */
  editing?: string;
  /** The first frame is on screen. What the list does not need waits for this. */
  drawn?: boolean;
  composing: boolean;
  dialog?: DialogView;
  overview?: Overview;
}

export const useView = create<View>(() => ({ screen: "tasks", list: "all", sort: "recent", composing: false }));
const set = useView.setState;

export const selectTask = (task: string | undefined, brief?: string) => set({ task, brief, editing: undefined });

export function showList(list: ListName, project?: string) {
  const now = useView.getState();
  if (now.list !== list || now.project !== project) selectTask(undefined);
  set({ screen: "tasks", list, project });
}

/** Goes to a task from outside the list, which may not hold it. */
export function showTask(task: string, brief?: string) {
  set({
    screen: "tasks",
    list: "all",
    project: undefined,
    sort: "recent",
    reveal: task,
    composing: false,
    dialog: undefined,
  });
  selectTask(task, brief);
}

export const showSettings = () => set({ screen: "settings" });
export const showDialog = (dialog: DialogView) => set({ dialog });
export const closeDialog = () => set({ dialog: undefined });
export const edit = (editing: string | undefined) => set({ editing });

const NO_PROJECTS: Overview["projects"] = [];
export const useProjects = () => useView((view) => view.overview?.projects ?? NO_PROJECTS);
export const useProjectName = (project: string | undefined) =>
  useView((view) => view.overview?.projects.find(({ id }) => id === project)?.name);

export const countIn = (list: ListName, { counts }: Overview) =>
  (LISTS[list].states ?? (Object.keys(counts) as TaskState[])).reduce((sum, state) => sum + counts[state], 0);
