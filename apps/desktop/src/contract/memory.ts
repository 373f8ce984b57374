import { type SearchHit, TASK_STATES, type Task, type TaskRow, type TaskState } from "@debrief/briefs/model";
import type { LoadedInstructions } from "@debrief/hook/model";
import { z } from "zod";
import { id, type Methods, nothing, typed } from "./method.ts";

/** A folder that the core has offered. The page names it by its id alone. */
export interface Folder {
  id: string;
  path: string;
  name: string;
  branch: string | null;
}

export interface Overview {
  counts: Record<TaskState, number>;
  /** That of the task that was last active. */
  lastProject?: string;
  projects: { id: string; name: string; tasks: number; onThisMachine: boolean }[];
}

export interface TaskPage {
  rows: TaskRow[];
  offset: number;
  total: number;
  /** How many of the whole list were active today. */
  today: number;
}

export interface TaskView extends Task {
  /** Where its work is on this machine. */
  folder?: Folder;
  /** How many briefs came before those in `briefs`. */
  earlier: number;
  /** For each brief whose session can be resumed here, the shell command that does it. */
  resume: Record<string, string>;
  /** For each brief, the instruction files that its sessions on this machine had loaded. */
  instructions: Record<string, LoadedInstructions[]>;
}

export const removal = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("task"), id }),
  z.object({ kind: z.literal("brief"), id, task: id }),
  z.object({ kind: z.literal("line"), id, task: id }),
  z.object({ kind: z.literal("rule"), id, project: id }),
]);
export type Removal = z.infer<typeof removal>;

export const words = z.string().trim().min(1, "is empty");

/** A row for a call that changes memory. */
export const change = <Input extends z.ZodType, Result extends z.ZodType = typeof nothing>(
  input: Input,
  result?: Result,
) => ({
  input,
  result: (result ?? nothing) as Result,
  emits: "memory.changed",
});

export const memoryMethods = {
  "tasks.overview": { input: nothing, result: typed<Overview>() },
  "tasks.list": {
    input: z.object({
      project: id.optional(),
      states: z.array(z.enum(TASK_STATES)).optional(),
      sort: z.enum(["recent", "oldest", "title"]).optional(),
      offset: z.int().min(0),
      limit: z.int().min(1).max(200),
    }),
    result: typed<TaskPage>(),
  },
  /** With its newest `briefs`, or more if that is needed to reach the brief `through`. */
  "tasks.get": {
    input: z.object({ id, briefs: z.int().min(1), through: id.optional() }),
    result: typed<TaskView | null>(),
  },
  /** How many tasks come before it in the list of all, newest first. */
  "tasks.place": { input: id, result: z.number() },
  "tasks.search": {
    input: z.object({ query: z.string().max(2000), project: id.optional() }),
    result: typed<SearchHit[]>(),
  },
  "tasks.handOff": { input: id, result: z.string() },
  "tasks.rename": change(z.object({ task: id, title: words })),
  "tasks.setDone": change(z.object({ task: id, done: z.boolean() })),
  "tasks.merge": change(z.object({ task: id, into: id })),
  "tasks.unmerge": change(id),

  "lines.add": change(z.object({ task: id, list: z.enum(["open", "decided"]), text: words })),
  "lines.edit": change(z.object({ task: id, line: id, text: words })),
  "lines.setClosed": change(z.object({ task: id, line: id, closed: z.boolean() })),
  /** A line as a quotation that is safe among the user's own words. */
  "lines.quote": { input: z.object({ task: id, line: id }), result: z.string() },

  "briefs.prompt": { input: z.object({ brief: id, reader: z.enum(["agent", "chat"]) }), result: z.string() },
  "briefs.link": { input: z.object({ brief: id, folder: id.optional() }), result: z.string() },
  /** Without a task, the brief gets a new one. Returns the task that it is in now. */
  "briefs.move": change(z.object({ brief: id, task: id.optional() }), z.string()),
  "briefs.attachment": { input: z.object({ brief: id, name: z.string() }), result: z.base64() },
  "reports.accept": change(z.object({ brief: id, report: id })),
  "reports.paste": change(z.object({ brief: id, text: words })),

  /** Hides something at once, and removes it from disk when the undo has lapsed. */
  "removals.hold": change(removal),
  "removals.undo": change(id),
} satisfies Methods;

export const memoryEvents = {
  "memory.changed": nothing,
  /** Null once the work is over. */
  "memory.progress": typed<{ doing: string; share: number } | null>(),
  "memory.failed": z.string(),
  /** What was held back has left the disk, so it can no longer be undone. */
  "removal.settled": id,
  "report.arrived": z.object({ task: id, title: z.string(), gist: z.string(), question: z.boolean() }),
};
