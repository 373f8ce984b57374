import { Refusal } from "@debrief/briefs/model";
import { app, type BrowserWindow, clipboard, dialog, globalShortcut, shell } from "electron";
import type { Handlers } from "../contract/method.ts";
import type { PathPurpose, windowMethods } from "../contract/window.ts";
import { announceWaitingTakes } from "./capture/handlers.ts";
import type { Desktop } from "./desktop.ts";
import { changePreferences, readPreferences } from "./preferences.ts";
import { refusedShortcuts, registerShortcuts } from "./shortcuts.ts";
import { pageIsListening, stepBack } from "./summon.ts";

async function pickPath(window: BrowserWindow, purpose: PathPurpose) {
  if (purpose === "export")
    return (await dialog.showSaveDialog(window, { title: "Export all memory", defaultPath: "debrief-memory.zip" }))
      .filePath;
  const { filePaths } = await dialog.showOpenDialog(
    window,
    purpose === "project"
      ? { title: "Add a project", properties: ["openDirectory"] }
      : { title: "Import an export or a JSON Lines file", properties: ["openFile"] },
  );
  return filePaths[0];
}

export const windowHandlers: Handlers<typeof windowMethods, Desktop> = {
  "clipboard.write": (text) => clipboard.writeText(text),
  "link.open": (url) => shell.openExternal(url),
  "claude.open": async (wanted, { core }) => {
    const reply = await core.call("briefs.link", wanted);
    if ("error" in reply) throw new Refusal(reply.error);
    if (!app.getApplicationNameForProtocol("claude-cli://")) {
      throw new Refusal(
        "Claude Code takes no links here yet: it sets that up when you first run `claude` in a terminal.",
      );
    }
    await shell.openExternal(String(reply.value));
  },
  "dataFolder.reveal": async (_, { home }) => {
    const failure = await shell.openPath(home);
    if (failure) throw new Refusal(`${home} could not be opened: ${failure}`);
  },
  "path.pick": async (purpose, { window }) => (await pickPath(window, purpose)) || null,
  "preferences.get": (_, { home }) => ({ ...readPreferences(home), refusedShortcuts: refusedShortcuts() }),
  "preferences.set": (change, desktop) => {
    changePreferences(desktop.home, change);
    if (change.shortcuts) registerShortcuts(desktop);
  },
  "shortcuts.pause": (paused, desktop) => (paused ? globalShortcut.unregisterAll() : registerShortcuts(desktop)),
  "window.ready": (_, desktop) => {
    pageIsListening();
    announceWaitingTakes(desktop);
  },
  "window.stepBack": stepBack,
};
