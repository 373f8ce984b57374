import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { supportFolder, supportPaths } from "@debrief/briefs/lite";
import { app, Menu } from "electron";
import { OPENED } from "../contract/channels.ts";
import { startCore } from "../core/thread.ts";
import { confinePages, servePages } from "./pages.ts";
import { bringForward, createWindow } from "./window.ts";

async function run(home: string) {
  const core = startCore(home);
  confinePages();
  // Otherwise Electron builds a menu of its own first.
  Menu.setApplicationMenu(null);
  await app.whenReady();
  servePages();
  const window = createWindow(home);
  console.log(OPENED);

  app.on("second-instance", () => bringForward(window));
  app.on("activate", () => bringForward(window));
  app.on("will-quit", (event) => {
    event.preventDefault();
    core.close().then(() => app.exit());
  });
  // The rest is loaded while the page's process starts.
  (await import("./services.ts")).startServices({ home, core, window });
}

const home = supportFolder();
const userData = join(supportPaths(home).state, "electron");
mkdirSync(userData, { recursive: true, mode: 0o700 });
app.setName("Debrief");
app.setPath("userData", userData);

if (app.requestSingleInstanceLock()) run(home);
else process.stdout.write(`${OPENED}\n`, () => app.exit());
