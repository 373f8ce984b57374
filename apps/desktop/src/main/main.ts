import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { supportFolder, supportPaths } from "@debrief/briefs/lite";
import { app } from "electron";
import { OPENED } from "../contract/channels.ts";
import { startCore } from "../core/thread.ts";
import type { Desktop } from "./desktop.ts";
import { announce, answerPages } from "./ipc.ts";
import { confinePages, servePages } from "./pages.ts";
import { bringForward, createWindow } from "./window.ts";

async function run(home: string) {
  const core = startCore(home);
  confinePages();
  await app.whenReady();
  servePages();
  const window = createWindow();
  const desktop: Desktop = { home, core, window, emit: (event, payload) => announce({ event, payload }) };
  answerPages(desktop);
  console.log(OPENED);

  window.on("focus", () => desktop.emit("window.focused", undefined));
  app.on("second-instance", () => bringForward(window));
  app.on("will-quit", (event) => {
    event.preventDefault();
    core.close().then(() => app.exit());
  });
}

const home = supportFolder();
const userData = join(supportPaths(home).state, "electron");
mkdirSync(userData, { recursive: true, mode: 0o700 });
app.setName("Debrief");
app.setPath("userData", userData);

if (app.requestSingleInstanceLock()) run(home);
else process.stdout.write(`${OPENED}\n`, () => app.exit());
