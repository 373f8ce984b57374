import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson, statePath, writeJson } from "@debrief/briefs/lite";
import { app, nativeTheme } from "electron";
import type { Preferences } from "../contract/window.ts";

const DEFAULTS: Preferences = {
  shortcuts: {},
  theme: "system",
  notifications: true,
  // Many Linux desktops have no tray to bring the window back from.
  keepRunning: process.platform !== "linux",
  startAtLogin: false,
};

export const HIDDEN_FLAG = "--hidden";

const fileOf = (home: string) => statePath(home, "preferences.json");

export const readPreferences = (home: string): Preferences => ({
  ...DEFAULTS,
  ...readJson<Partial<Preferences>>(fileOf(home)),
});

/** One argument of a desktop entry's Exec key, which is unescaped twice. */
const execWord = (word: string) =>
  `"${word
    .replace(/["`$\\]/g, "\\$&")
    .replaceAll("\\", "\\\\")
    .replaceAll("%", "%%")}"`;

function setStartAtLogin(openAtLogin: boolean) {
  const args = [...(app.isPackaged ? [] : [join(import.meta.dirname, "main.cjs")]), HIDDEN_FLAG];
  if (process.platform !== "linux") return app.setLoginItemSettings({ openAtLogin, args });

  const entry = join(app.getPath("appData"), "autostart", "debrief.desktop");
  if (!openAtLogin) return rmSync(entry, { force: true });
  const command = [process.execPath, ...args].map(execWord).join(" ");
  mkdirSync(dirname(entry), { recursive: true });
  writeFileSync(entry, `[Desktop Entry]\nType=Application\nName=Debrief\nExec=${command}\n`);
}

export function changePreferences(home: string, change: Partial<Preferences>) {
  if (change.startAtLogin !== undefined) setStartAtLogin(change.startAtLogin);
  if (change.theme) nativeTheme.themeSource = change.theme;
  writeJson(fileOf(home), { ...readPreferences(home), ...change });
}
