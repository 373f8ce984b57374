import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { supportFolder, supportPaths } from "@debrief/briefs/lite";
import { app, Menu } from "electron";
import { version } from "../../../../package.json";
import { OPENED } from "../contract/channels.ts";
import { startCore } from "../core/thread.ts";
import type { Desktop } from "./desktop.ts";
import { announce, answerPages } from "./ipc.ts";
import { setMenus } from "./menus.ts";
import { notifyOfReports } from "./notifications.ts";
import { confinePages, servePages } from "./pages.ts";
import { registerShortcuts } from "./shortcuts.ts";
import { whenPageListens } from "./summon.ts";
import { showTray } from "./tray.ts";
import { bringForward, createWindow } from "./window.ts";

async function run(home: string) {
  const core = startCore(home);
  confinePages();
  // Otherwise Electron builds a menu of its own first.
  Menu.setApplicationMenu(null);
  await app.whenReady();
  servePages();
  const window = createWindow(home);
  const desktop: Desktop = { home, core, window, emit: (event, payload) => announce({ event, payload }) };
  answerPages(desktop);
  notifyOfReports(desktop);
  console.log(OPENED);

  window.on("focus", () => desktop.emit("window.focused", undefined));
  app.on("second-instance", () => bringForward(window));
  app.on("activate", () => bringForward(window));
  app.on("will-quit", (event) => {
    event.preventDefault();
    core.close().then(() => app.exit());
  });

  await whenPageListens;
  app.setAboutPanelOptions({ applicationName: "Debrief", applicationVersion: version });
  registerShortcuts(desktop);
  setMenus(desktop);
  showTray(desktop);
}

const home = supportFolder();
const userData = join(supportPaths(home).state, "electron");
mkdirSync(userData, { recursive: true, mode: 0o700 });
app.setName("Debrief");
app.setPath("userData", userData);

if (app.requestSingleInstanceLock()) run(home);
else process.stdout.write(`${OPENED}\n`, () => app.exit());
