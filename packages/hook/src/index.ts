// What the app and the CLI read and set. The hook itself starts in main.ts.
export { loadedInstructions } from "./hooks/audit.ts";
export { endTree } from "./hooks/shell.ts";
export { readHookLog } from "./log.ts";
export * from "./model.ts";
export {
  listRepositories,
  readHookSettings,
  repositorySettings,
  updateHookSettings,
  updateRepositorySettings,
} from "./settings.ts";
export { latestDecisions, settleStops } from "./turn/settle.ts";
export { sweepSessions } from "./turn/sweep.ts";
export { turnsIn, watchWorking, workingBriefs } from "./working.ts";
