import { fileBrief, getTask, type MemoryOptions, type NewBrief, openMemory, saveReport } from "@debrief/briefs";
import { onTestFinished } from "vitest";
import { createMachine } from "./machine.ts";

export { filesHolding } from "./files.ts";

/** A machine with one repository and an open store, for the length of a unit test. */
export function testStore({
  name,
  remote,
  ...options
}: Partial<MemoryOptions> & { name?: string; remote?: string } = {}) {
  const machine = createMachine();
  const home = machine.support;
  const folder = machine.repository(name, remote);
  const memory = openMemory({ home, ...options });
  onTestFinished(() => {
    memory.close();
    machine.dispose();
  });
  const brief = (text = "Merge the guest cart at sign-in", more: Partial<NewBrief> = {}) =>
    fileBrief(memory, { text, folder, ...more });
  return {
    machine,
    home,
    folder,
    memory,
    brief,
    /** Files a brief and reports on it. */
    work(report: Parameters<typeof saveReport>[2], task?: string, text?: string) {
      const filed = brief(text, { task });
      return { ...filed, report: saveReport(home, filed.id, report) };
    },
    note: (task: string) => getTask(memory, task).note,
  };
}
