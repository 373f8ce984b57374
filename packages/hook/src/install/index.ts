export * from "../model.ts";
export { commandFiles } from "./commands.ts";
export { type EntryChoices, entryCommand, type HookEntry, hookEntries, hooksOf, JUDGE_OPENING } from "./entries.ts";
export { type LauncherFile, launcherFiles } from "./launcher.ts";
export { HOOK_SCRIPT, launcherPath, type Place, SERVER_SCRIPT, shellWord } from "./place.ts";
export { allowRules, SERVER_NAME, SERVER_TOOLS, serverCommand } from "./server.ts";
