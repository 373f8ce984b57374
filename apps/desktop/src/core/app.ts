import { homedir } from "node:os";
import { version } from "../../../../package.json";
import type { appMethods } from "../contract/app.ts";
import type { Handlers } from "../contract/method.ts";
import type { Core } from "./core.ts";

export const appHandlers: Handlers<typeof appMethods, Core> = {
  "app.about": (_, { home }) => ({ version, dataFolder: home, userHome: homedir() }),
};
