import { parentPort, workerData } from "node:worker_threads";
import { coreMethods } from "../contract/index.ts";
import { refreshConnections } from "./connection/connect.ts";
import { currentSetup } from "./connection/setup.ts";
import type { Core } from "./core.ts";
import { dispatcher } from "./dispatch.ts";
import { coreHandlers } from "./handlers.ts";
import { refreshPathCommand } from "./path-command.ts";
import type { FromCore, ToCore } from "./thread.ts";

const send = (message: FromCore) => parentPort?.postMessage(message);
const core: Core = { home: workerData, emit: (event, payload) => send({ event, payload }) };
const dispatch = dispatcher(coreMethods, coreHandlers, core, send);

parentPort?.on("message", async (message: ToCore) => {
  if (message === "close") process.exit();
  send({ serial: message.serial, reply: await dispatch(message.method, message.input) });
});

// Doctor names whatever this could not put right.
const setup = currentSetup(core.home);
refreshConnections(setup)
  .finally(() => refreshPathCommand(setup))
  .catch(console.error);
