import { exportMemory, getProject, importFile } from "@debrief/briefs";
import type { Handlers } from "../../contract/method.ts";
import type { transferMethods } from "../../contract/transfer.ts";
import type { Core } from "../core.ts";
import { typedPath } from "./folders.ts";
import { progressOf } from "./progress.ts";
import { settledMemory } from "./removals.ts";

export const transferHandlers: Handlers<typeof transferMethods, Core> = {
  "memory.import": async ({ path, project }, core) => {
    const onProgress = progressOf("Importing", core.emit);
    const folder = project && getProject(core.memory, project).folders[0];
    return (await importFile(settledMemory(core), typedPath(path), { folder, onProgress }).finally(() => onProgress(1)))
      .length;
  },
  "memory.export": async ({ path }, core) => {
    const onProgress = progressOf("Exporting", core.emit);
    await exportMemory(settledMemory(core), typedPath(path), { onProgress }).finally(() => onProgress(1));
  },
};
