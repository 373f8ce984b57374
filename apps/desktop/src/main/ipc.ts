import { BrowserWindow, ipcMain } from "electron";
import { CALL_CHANNEL, EVENT_CHANNEL } from "../contract/channels.ts";
import { desktopMethods } from "../contract/index.ts";
import type { Announcement, Reply } from "../contract/method.ts";
import { dispatcher } from "../core/dispatch.ts";
import type { Desktop } from "./desktop.ts";
import { desktopHandlers } from "./handlers.ts";
import { isOurPage } from "./pages.ts";

export function announce(announcement: Announcement) {
  for (const { webContents } of BrowserWindow.getAllWindows()) {
    if (isOurPage(webContents.getURL())) webContents.send(EVENT_CHANNEL, announcement);
  }
}

export function answerPages(desktop: Desktop) {
  const dispatch = dispatcher(desktopMethods, desktopHandlers, desktop, announce);
  desktop.core.subscribe(announce);
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, method: unknown, input: unknown): Reply | Promise<Reply> => {
    if (senderFrame?.parent || !isOurPage(senderFrame?.url)) return { error: "Debrief answers only its own page." };
    const name = String(method);
    return Object.hasOwn(desktopMethods, name) ? dispatch(name, input) : desktop.core.call(name, input);
  });
}
