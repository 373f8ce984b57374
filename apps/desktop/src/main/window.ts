import { join } from "node:path";
import { readJson, statePath, writeJson } from "@debrief/briefs/lite";
import { app, BrowserWindow, nativeTheme, type Rectangle, screen } from "electron";
import { APP_URL, PAGE_PREFERENCES } from "./pages.ts";
import { HIDDEN_FLAG, readPreferences } from "./preferences.ts";

type Placement = Rectangle & { maximized: boolean };

/** Where the window last was, moved onto a display that is there now. */
function onScreen({ x, y, width, height }: Rectangle): Rectangle | undefined {
  if (![x, y, width, height].every(Number.isInteger)) return undefined;
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  const size = { width: Math.min(width, area.width), height: Math.min(height, area.height) };
  return {
    ...size,
    x: Math.max(area.x, Math.min(x, area.x + area.width - size.width)),
    y: Math.max(area.y, Math.min(y, area.y + area.height - size.height)),
  };
}

export function createWindow(home: string) {
  const file = statePath(home, "window.json");
  const last = readJson<Placement>(file);
  const { theme, keepRunning } = readPreferences(home);
  const atLogin =
    process.argv.includes(HIDDEN_FLAG) ||
    (process.platform === "darwin" && app.getLoginItemSettings().wasOpenedAtLogin);
  const show = !(atLogin && keepRunning);
  if (theme === "light" || theme === "dark") nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    title: "Debrief",
    width: 1280,
    height: 800,
    ...(last && onScreen(last)),
    minWidth: 800,
    minHeight: 600,
    show,
    icon: join(import.meta.dirname, "../renderer/icon.png"),
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#191c1d" : "#ffffff",
    autoHideMenuBar: true,
    ...(process.platform === "darwin" && { titleBarStyle: "hidden", trafficLightPosition: { x: 18, y: 19 } }),
    webPreferences: PAGE_PREFERENCES,
  });
  window.loadURL(APP_URL);
  if (show && last?.maximized) window.maximize();

  let quitting = false;
  app.on("before-quit", () => (quitting = true));
  window.on("close", (event) => {
    if (!quitting && readPreferences(home).keepRunning) {
      event.preventDefault();
      window.hide();
    }
    writeJson(file, { ...window.getNormalBounds(), maximized: window.isMaximized() } satisfies Placement);
  });
  window.on("closed", () => app.quit());
  // The draft and the memory are on disk, so a page that crashed loses nothing by starting again.
  window.webContents.on("render-process-gone", (_, { reason }) => {
    if (!quitting && ["crashed", "oom", "killed"].includes(reason)) window.reload();
  });
  return window;
}

/** Under X11 a minimised window can still count as focused. */
export const isInFront = (window: BrowserWindow) => window.isFocused() && !window.isMinimized();

export function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore();
  window.show();
  if (process.platform === "darwin") app.focus({ steal: true });
  window.focus();
}
