import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { openMemory } from "@debrief/briefs";
import { turnsIn } from "@debrief/hook";
import { coreMethods, type Emit } from "../contract/index.ts";
import { refreshConnections } from "./connection/connect.ts";
import { currentSetup } from "./connection/setup.ts";
import type { Core } from "./core.ts";
import { dispatcher } from "./dispatch.ts";
import { coreHandlers } from "./handlers.ts";
import { progressOf } from "./memory/progress.ts";
import { settleRemoval } from "./memory/removals.ts";
import { watchMemory } from "./memory/watch.ts";
import { refreshPathCommand } from "./path-command.ts";
import { syncAtStart } from "./sync-script.ts";
import type { FromCore, ToCore } from "./thread.ts";

/** They start other programs, which would compete with the window as it opens. */
const CHORES_AFTER_MS = 1000;

const send = (message: FromCore) => parentPort?.postMessage(message);
const emit: Emit = (event, payload) => send({ event, payload });
const home: string = workerData;
const memory = openMemory({ home, ...turnsIn(home), onProgress: progressOf("Indexing", emit) });
const core: Core = { home, memory, emit };
const dispatch = dispatcher(coreMethods, coreHandlers, core, send);

parentPort?.on("message", async (message: ToCore) => {
  if (message !== "close")
    return send({ serial: message.serial, reply: await dispatch(message.method, message.input) });
  settleRemoval(core);
  memory.close();
  process.exit();
});

settleRemoval(core);
watchMemory(core);
// Opens the index while the page is still loading. If that fails, the page's own call will say why.
dispatch("tasks.overview", undefined);

// Doctor names whatever these could not put right.
const setup = currentSetup(core.home);
sleep(CHORES_AFTER_MS)
  .then(() => refreshConnections(setup))
  .then(() => emit("config.changed", undefined))
  .finally(() => refreshPathCommand(setup))
  .finally(() => syncAtStart(core.home))
  .catch(console.error);
