// The shortcuts that work over any app.
import { globalShortcut } from "electron";
import { SHORTCUTS, type ShortcutName } from "../contract/commands.ts";
import { toggleRecording } from "./capture/handlers.ts";
import type { Desktop } from "./desktop.ts";
import { readPreferences } from "./preferences.ts";
import { composeOverOtherApps } from "./summon.ts";

export const SHORTCUT_ACTIONS: Record<ShortcutName, (desktop: Desktop) => unknown> = {
  compose: composeOverOtherApps,
  talk: toggleRecording,
};
export const SHORTCUT_NAMES = Object.keys(SHORTCUTS) as ShortcutName[];

let refused: ShortcutName[] = [];
/** Those that another app holds, or that the system does not accept. */
export const refusedShortcuts = () => refused;

export function registerShortcuts(desktop: Desktop) {
  const { shortcuts } = readPreferences(desktop.home);
  globalShortcut.unregisterAll();
  refused = SHORTCUT_NAMES.filter((name) => {
    const keys = shortcuts[name] ?? SHORTCUTS[name].keys;
    try {
      return keys !== "" && !globalShortcut.register(keys, () => SHORTCUT_ACTIONS[name](desktop));
    } catch {
      return true;
    }
  });
}
