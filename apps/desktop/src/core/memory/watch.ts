// Hears what agents, the CLI and sync do to memory. The number of watches does not grow with the store.
import { mkdirSync, watch } from "node:fs";
import { basename } from "node:path";
import { getTask, listTasks, supportPaths } from "@debrief/briefs";
import { sweepSessions, watchWorking } from "@debrief/hook";
import type { Core } from "../core.ts";

/** One save rings several times. */
const GATHER_MS = 15;
const ARRIVALS_AT_ONCE = 5;

function announceArrivals({ memory, emit }: Core, since: string, seen: Set<string>) {
  for (const { id, title, gist, lastReport } of listTasks(memory, { since, limit: ARRIVALS_AT_ONCE })) {
    if (!lastReport || seen.has(lastReport)) continue;
    seen.add(lastReport);
    const brief = getTask(memory, id).briefs.find(({ reports }) => reports.some((report) => report.id === lastReport));
    const report = brief?.reports.find(({ id }) => id === lastReport);
    if (!report || report.at < since || brief?.source === "import") continue;
    const question = report.status === "question";
    emit("report.arrived", { task: id, title, question, gist: (question && report.open[0]) || gist });
  }
}

export function watchMemory(core: Core) {
  const { state, inbox, bell } = supportPaths(core.home);
  const started = new Date().toISOString();
  const seen = new Set<string>();
  let gathering = false;

  function changed() {
    if (gathering) return;
    gathering = true;
    setTimeout(() => {
      gathering = false;
      core.emit("memory.changed", undefined);
      try {
        announceArrivals(core, started, seen);
      } catch (error) {
        // The page's own calls fail in the same way, and say so.
        console.error(error);
      }
    }, GATHER_MS);
  }

  const deaf = ({ message }: Error) =>
    core.emit("memory.failed", `New reports will show only when you come back to this window: ${message}`);
  try {
    for (const folder of [state, inbox]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    watch(state, (_, name) => name === basename(bell) && changed()).on("error", deaf);
    // A folder that goes away while it is being watched is an error here, and one more change.
    watch(inbox, { recursive: true }, changed).on("error", changed);
    watchWorking(core.home, () => {
      sweepSessions(core.home);
      changed();
    });
    sweepSessions(core.home);
  } catch (error) {
    deaf(error as Error);
  }
}
