import { COMMANDS, type CommandName } from "../../contract/commands.ts";
import { isDesktop } from "../bridge/call.ts";

/** Something the user can do, as a menu or Cmd-K lists it. */
export interface Action {
  label: string;
  keys?: string;
  run(): unknown;
}

export type Runners = Partial<Record<CommandName, (() => unknown) | false>>;

/** A browser keeps Ctrl+N and Ctrl+1 for itself. */
export function keysOf(command: CommandName) {
  const { keys } = COMMANDS[command];
  return isDesktop ? keys : keys?.replace(/^CmdOrCtrl(?=\+[N\d]$)/, "Alt");
}

/** The commands that can run now, in the order given. */
export const actionsOf = (runners: Runners): Action[] =>
  Object.entries(runners).flatMap(([name, run]) =>
    run ? { label: COMMANDS[name as CommandName].label, keys: keysOf(name as CommandName), run } : [],
  );
