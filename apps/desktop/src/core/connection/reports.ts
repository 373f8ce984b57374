import { getTask, listTasks, type Memory } from "@debrief/briefs";

const RECENT_TASKS = 20;

/** When each agent last saved a report, as far as the most recent tasks tell. */
export function lastReports(memory: Memory): Record<string, string> {
  const tasks = memory.read(() => listTasks(memory, { limit: RECENT_TASKS }).map(({ id }) => getTask(memory, id)));
  const reports = tasks
    .flatMap(({ briefs }) => briefs)
    .flatMap(({ reports, deliveries }) =>
      reports.flatMap(({ at, confirmed }) => {
        const agent = deliveries.findLast((delivery) => delivery.at <= at)?.agent;
        return confirmed && agent ? { agent, at } : [];
      }),
    );
  return Object.fromEntries(reports.sort((a, b) => a.at.localeCompare(b.at)).map(({ agent, at }) => [agent, at]));
}
