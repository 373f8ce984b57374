import { BrowserWindow, nativeTheme } from "electron";
import { APP_URL, PAGE_PREFERENCES } from "./pages.ts";

export function createWindow() {
  const window = new BrowserWindow({
    title: "Debrief",
    width: 1280,
    height: 800,
    minWidth: 800,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#191c1d" : "#ffffff",
    autoHideMenuBar: true,
    ...(process.platform === "darwin" && { titleBarStyle: "hidden", trafficLightPosition: { x: 18, y: 19 } }),
    webPreferences: PAGE_PREFERENCES,
  });
  window.loadURL(APP_URL);
  return window;
}

export function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
