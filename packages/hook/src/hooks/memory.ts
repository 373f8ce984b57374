import { getBrief, getTask, type Memory, openMemory, Refusal } from "@debrief/briefs";
import { turnsIn } from "../working.ts";

/** Opens the store for a moment. It does not wait out a long rebuild of the index, since the agent waits for us. */
export function withMemory<T>(home: string, work: (memory: Memory) => T): T {
  const memory = openMemory({ home, hurried: true, ...turnsIn(home) });
  try {
    return work(memory);
  } finally {
    memory.close();
  }
}

/** A brief with its task, unless it was deleted since. */
export function briefAndTask(memory: Memory, id: string | undefined) {
  return memory.read(() => {
    try {
      const brief = id === undefined ? undefined : getBrief(memory, id);
      return brief && { brief, task: getTask(memory, brief.task) };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  });
}
