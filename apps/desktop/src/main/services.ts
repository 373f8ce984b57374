// All that the main process does beyond opening the window.
import { app } from "electron";
import { version } from "../../../../package.json";
import type { Desktop } from "./desktop.ts";
import { announce, answerPages } from "./ipc.ts";
import { setMenus } from "./menus.ts";
import { notifyOfReports } from "./notifications.ts";
import { registerShortcuts } from "./shortcuts.ts";
import { whenPageListens } from "./summon.ts";
import { showTray } from "./tray.ts";

export async function startServices(parts: Omit<Desktop, "emit">) {
  const desktop: Desktop = { ...parts, emit: (event, payload) => announce({ event, payload }) };
  answerPages(desktop);
  notifyOfReports(desktop);

  await whenPageListens;
  desktop.window.on("focus", () => desktop.emit("window.focused", undefined));
  app.setAboutPanelOptions({ applicationName: "Debrief", applicationVersion: version });
  registerShortcuts(desktop);
  setMenus(desktop);
  showTray(desktop);
}
