import { app, Notification } from "electron";
import type { Payload } from "../contract/index.ts";
import type { Desktop } from "./desktop.ts";
import { readPreferences } from "./preferences.ts";
import { showTask } from "./summon.ts";
import { isInFront } from "./window.ts";

const BODY_CHARS = 200;

/** Linux desktops read a notification's body as markup, which can hold links and images. */
const asText = (text: string) =>
  process.platform === "linux" ? text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;") : text;

export function notifyOfReports(desktop: Desktop) {
  // Windows shows notifications only under the id that the installer gave the app's shortcut.
  if (process.platform === "win32") app.setAppUserModelId(app.isPackaged ? "app.debrief.desktop" : process.execPath);
  // One for each task. A notification that nothing refers to is collected, and its click is lost.
  const shown = new Map<string, Notification>();
  desktop.core.subscribe(({ event, payload }) => {
    if (event !== "report.arrived" || isInFront(desktop.window) || !readPreferences(desktop.home).notifications) return;
    const { task, title, gist, question } = payload as Payload<"report.arrived">;
    const notification = new Notification({
      title: `${question ? "Question" : "Report"}: ${title}`,
      body: asText(gist.slice(0, BODY_CHARS)),
      silent: !question,
    });
    shown.get(task)?.close();
    shown.set(task, notification);
    notification.on("click", () => showTask(desktop, task)).show();
  });
}
