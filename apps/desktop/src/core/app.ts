import { homedir } from "node:os";
import { version } from "../../../../package.json";
import type { appMethods } from "../contract/app.ts";
import type { Handlers } from "../contract/method.ts";
import { currentSetup } from "./connection/setup.ts";
import type { Core } from "./core.ts";
import { pathCommand, setPathCommand } from "./path-command.ts";

export const appHandlers: Handlers<typeof appMethods, Core> = {
  "app.about": (_, { home }) => ({ version, dataFolder: home, userHome: homedir() }),
  "app.command": (_, { home }) => pathCommand(currentSetup(home)),
  "app.setCommand": (on, { home }) => setPathCommand(currentSetup(home), on),
};
