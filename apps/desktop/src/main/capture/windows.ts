import type { Box } from "@debrief/capture";
import { BrowserWindow, type BrowserWindowConstructorOptions, screen, session, type WebContents } from "electron";
import { APP_URL, PAGE_PREFERENCES, servePages } from "../pages.ts";

const BAR = { width: 680, height: 112, margin: 24 };
const onMac = process.platform === "darwin";

// A session in memory: no still reaches a cache on disk, and no other page shares its permissions.
const pages = session.fromPartition("capture", { cache: false });
let mayListen: WebContents | undefined;
servePages(pages);
pages.setPermissionRequestHandler((contents, permission, decide, details) =>
  decide(
    contents === mayListen && permission === "media" && "mediaTypes" in details && `${details.mediaTypes}` === "audio",
  ),
);

/** The windows of one recording. `onClosed` is for one that the user or a crash closes, not for `close`. */
export function createWindows(onClosed: () => void) {
  const overlays = new Map<number, BrowserWindow>();

  function open(query: string, options: BrowserWindowConstructorOptions) {
    const window = new BrowserWindow({
      title: "Point and talk",
      show: false,
      frame: false,
      hasShadow: false,
      movable: false,
      skipTaskbar: true,
      acceptFirstMouse: true,
      // Only a panel can cover another app's full-screen space.
      ...(onMac && { type: "panel" }),
      webPreferences: { ...PAGE_PREFERENCES, session: pages, backgroundThrottling: false },
      ...options,
    });
    window.removeMenu();
    window.setAlwaysOnTop(true, "screen-saver");
    window.on("close", onClosed).webContents.on("render-process-gone", onClosed);
    window.loadURL(`${APP_URL}capture.html${query}`).catch(() => window.isDestroyed() || onClosed());
    return window;
  }

  const { workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const bar = open("", {
    x: Math.round(workArea.x + (workArea.width - BAR.width) / 2),
    y: workArea.y + workArea.height - BAR.height - BAR.margin,
    width: BAR.width,
    height: BAR.height,
    resizable: false,
    // So that the keyboard can reach it from another app.
    skipTaskbar: false,
  });
  mayListen = bar.webContents;

  function closeOverlays() {
    for (const overlay of overlays.values()) overlay.destroy();
    overlays.clear();
  }

  return {
    barBounds: () => (bar.isVisible() ? bar.getBounds() : undefined),
    openStills(stills: { id: number; bounds: Box }[]) {
      const whole = { roundedCorners: false, ...(onMac ? { enableLargerThanScreen: true } : { fullscreen: true }) };
      for (const { id, bounds } of stills) overlays.set(id, open(`?still=${id}`, { ...bounds, ...whole }));
    },
    hasStill: (id: number) => overlays.has(id),
    /** Each overlay draws the bar itself, so no window manager can put the bar beneath one. */
    showStill(id: number, focused: boolean) {
      overlays.get(id)?.[focused ? "show" : "showInactive"]();
      bar.hide();
    },
    showBar() {
      bar.showInactive();
      closeOverlays();
    },
    close() {
      mayListen = undefined;
      closeOverlays();
      bar.destroy();
    },
  };
}
