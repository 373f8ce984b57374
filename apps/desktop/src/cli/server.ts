// The entry of `debrief-server.cjs`, which agents start.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { serveOverStdio } from "@debrief/memory-server";
import { version } from "../../../../package.json";
import { openStore } from "./memory.ts";

const INDEX_ONLY = "--index-only";

/** In a process of its own: the server stays small and keeps answering, and the work outlives a short session. */
function buildIndex(): Promise<unknown> {
  const child = spawn(process.execPath, [__filename, INDEX_ONLY], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  child.unref();
  return once(child, "exit");
}

if (process.argv.includes(INDEX_ONLY)) openStore().refresh();
else {
  // V8 would answer a run of heavy searches by growing its young heap, and keep that size for the whole session.
  setFlagsFromString("--semi-space-growth-factor=1");
  void serveOverStdio({ memory: openStore({ hurried: true }), folder: process.cwd(), version, buildIndex });
}
