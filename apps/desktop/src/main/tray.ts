import { join } from "node:path";
import { app, Menu, Tray } from "electron";
import { COMMANDS, SHORTCUTS } from "../contract/commands.ts";
import type { Desktop } from "./desktop.ts";
import { SHORTCUT_ACTIONS, SHORTCUT_NAMES } from "./shortcuts.ts";
import { sendCommand } from "./summon.ts";
import { bringForward } from "./window.ts";

// A tray that nothing refers to is collected, and vanishes.
let tray: Tray | undefined;

export function showTray(desktop: Desktop) {
  const onMac = process.platform === "darwin";
  const open = () => bringForward(desktop.window);
  tray = new Tray(join(import.meta.dirname, "../renderer", onMac ? "trayTemplate.png" : "icon.png"));
  tray.setToolTip("Debrief");
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: "Open Debrief", click: open },
      ...SHORTCUT_NAMES.map((name) => ({ label: SHORTCUTS[name].label, click: () => SHORTCUT_ACTIONS[name](desktop) })),
      { label: COMMANDS.needs.label, click: () => sendCommand(desktop, "needs") },
      { type: "separator" },
      { label: "Quit Debrief", click: () => app.quit() },
    ]),
  );
  if (!onMac) tray.on("click", open);
}
