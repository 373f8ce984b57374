import type { coreMethods } from "../contract/index.ts";
import type { Handlers } from "../contract/method.ts";
import { appHandlers } from "./app.ts";
import { connectionHandlers } from "./connection/handlers.ts";
import type { Core } from "./core.ts";

export const coreHandlers: Handlers<typeof coreMethods, Core> = {
  ...appHandlers,
  ...connectionHandlers,
};
