import type { desktopMethods } from "../contract/index.ts";
import type { Handlers } from "../contract/method.ts";
import { captureHandlers } from "./capture/handlers.ts";
import type { Desktop } from "./desktop.ts";
import { windowHandlers } from "./window-handlers.ts";

export const desktopHandlers: Handlers<typeof desktopMethods, Desktop> = {
  ...captureHandlers,
  ...windowHandlers,
};
