import type { coreMethods } from "../contract/index.ts";
import type { Handlers } from "../contract/method.ts";
import { appHandlers } from "./app.ts";
import { connectionHandlers } from "./connection/handlers.ts";
import type { Core } from "./core.ts";
import { doctorHandlers } from "./doctor/handlers.ts";
import { draftHandlers } from "./memory/draft.ts";
import { projectHandlers } from "./memory/projects.ts";
import { syncHandlers } from "./memory/sync.ts";
import { taskHandlers } from "./memory/tasks.ts";
import { transferHandlers } from "./memory/transfer.ts";
import { switchboardHandlers } from "./switchboard/handlers.ts";

export const coreHandlers: Handlers<typeof coreMethods, Core> = {
  ...appHandlers,
  ...connectionHandlers,
  ...switchboardHandlers,
  ...doctorHandlers,
  ...taskHandlers,
  ...draftHandlers,
  ...projectHandlers,
  ...transferHandlers,
  ...syncHandlers,
};
