export * from "../model.ts";
export { commandFiles } from "./commands.ts";
export { conditionOf, type EntryChoices, entryCommand, hookEntries, hooksOf, JUDGE_OPENING } from "./entries.ts";
export { launcherFiles } from "./launcher.ts";
export { HOOK_SCRIPT, powerShellWord, SERVER_SCRIPT, shellWord } from "./place.ts";
export { allowRules, SERVER_NAME, serverCommand } from "./server.ts";
