// Calls the window up from outside it: a shortcut, a menu, the tray or a notification.
import { app } from "electron";
import type { CommandName } from "../contract/commands.ts";
import type { Desktop } from "./desktop.ts";
import { bringForward } from "./window.ts";

const page = Promise.withResolvers<void>();
let wayBack: (() => void) | undefined;

export const pageIsListening = () => page.resolve();
export const whenPageListens = page.promise;

export function showTask({ window, emit }: Desktop, task: string) {
  bringForward(window);
  whenPageListens.then(() => emit("window.showTask", task));
}

export function sendCommand({ window, emit }: Desktop, command: CommandName) {
  bringForward(window);
  whenPageListens.then(() => emit("window.command", command));
}

export function composeOverOtherApps(desktop: Desktop) {
  const { window } = desktop;
  if (window.isMinimized()) wayBack = () => window.minimize();
  else if (!window.isVisible()) wayBack = () => window.hide();
  else if (!window.isFocused()) wayBack = () => window.blur();
  sendCommand(desktop, "compose");
}

export function stepBack(wanted: boolean) {
  if (wanted && wayBack) (process.platform === "darwin" ? () => app.hide() : wayBack)();
  wayBack = undefined;
}
