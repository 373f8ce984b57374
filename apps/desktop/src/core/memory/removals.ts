// Deleting cannot be taken back, so it waits for as long as the page offers to undo it. Meanwhile the thing is hidden.
// The wait is on disk, so a crash does not bring the thing back.
import { rmSync } from "node:fs";
import {
  deleteBrief,
  deleteTask,
  forgetLine,
  forgetRule,
  getTask,
  type Memory,
  type NoteLine,
  Refusal,
  readJson,
  statePath,
  type Task,
  writeJson,
} from "@debrief/briefs";
import { UNDO_MS } from "../../contract/commands.ts";
import type { Removal } from "../../contract/memory.ts";
import type { Core } from "../core.ts";

const fileOf = ({ home }: Core) => statePath(home, "removal.json");
let timer: NodeJS.Timeout | undefined;

export const heldRemoval = (core: Core) => readJson<Removal>(fileOf(core));

function remove(memory: Memory, removal: Removal) {
  switch (removal.kind) {
    case "task":
      return deleteTask(memory, removal.id);
    case "brief":
      return deleteBrief(memory, removal.id);
    case "line":
      return forgetLine(memory, removal.task, removal.id);
    case "rule":
      return forgetRule(memory, removal.project, removal.id);
  }
}

/** Ends the wait. */
export function settleRemoval(core: Core) {
  clearTimeout(timer);
  const removal = heldRemoval(core);
  if (!removal) return;
  try {
    remove(core.memory, removal);
  } catch (error) {
    core.emit("memory.failed", `The ${removal.kind} could not be removed. ${(error as Error).message}`);
  }
  rmSync(fileOf(core), { force: true });
  core.emit("removal.settled", removal.id);
  core.emit("memory.changed", undefined);
}

export function holdRemoval(core: Core, removal: Removal) {
  settleRemoval(core);
  writeJson(fileOf(core), removal);
  timer = setTimeout(() => settleRemoval(core), UNDO_MS);
}

export function undoRemoval(core: Core, id: string) {
  if (heldRemoval(core)?.id !== id) throw new Refusal("It is too late to undo that: it has left the disk.");
  clearTimeout(timer);
  rmSync(fileOf(core));
}

export function withoutHeld(task: Task, held: Removal | undefined): Task {
  if (!held) return task;
  const stays = (line: NoteLine) => line.id !== held.id && line.brief?.id !== held.id;
  const { stands, open, decided } = task.note;
  return {
    ...task,
    briefs: task.briefs.filter(({ id }) => id !== held.id),
    note: {
      ...task.note,
      stands: stands && stays(stands) ? stands : null,
      open: open.filter(stays),
      decided: decided.filter(stays),
    },
  };
}

/** Whether a search hit is clear of the held removal. A line hides the brief that it came from. */
export function outsideHeld(core: Core): (hit: { task: string; brief: string | null }) => boolean {
  const held = heldRemoval(core);
  if (held?.kind !== "line") return ({ task, brief }) => task !== held?.id && brief !== held?.id;
  return ({ task, brief }) => {
    if (task !== held.task) return true;
    const { stands, open, decided } = getTask(core.memory, task).note;
    return ![stands, ...open, ...decided].some((line) => line?.id === held.id && (line.brief?.id ?? null) === brief);
  };
}

/** For whatever gives out or builds on text, such as a prompt or an export. */
export function settledMemory(core: Core): Memory {
  settleRemoval(core);
  return core.memory;
}
