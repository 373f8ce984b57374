// Where the app's pages come from, and all that they may not do.
import { join } from "node:path";
import { app, protocol, session, type WebPreferences } from "electron";
import { pageFile } from "../web/page-files.ts";

const SCHEME = "debrief";
export const APP_URL = `${SCHEME}://app/`;

export const isOurPage = (url: string | undefined) => url?.startsWith(APP_URL) ?? false;

/** For every window that Debrief opens. */
export const PAGE_PREFERENCES: WebPreferences = {
  preload: join(import.meta.dirname, "../preload/preload.cjs"),
  sandbox: true,
  contextIsolation: true,
  // Outside macOS the spelling checker downloads its dictionaries.
  spellcheck: process.platform === "darwin",
};

/** Must run before Electron is ready. */
export function confinePages() {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on("web-contents-created", (_, contents) => {
    contents.on("will-frame-navigate", (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
  });
}

export function servePages(pages = session.defaultSession) {
  // The newer `protocol.handle` loads Node's fetch and streams every file through it, which is felt at launch.
  pages.protocol.registerBufferProtocol(SCHEME, ({ url }, respond) => {
    const file = isOurPage(url) ? pageFile(new URL(url).pathname) : undefined;
    respond(file ? { data: file.body, headers: file.headers } : { statusCode: 404, data: Buffer.alloc(0) });
  });
  if (!PAGE_PREFERENCES.spellcheck) pages.setSpellCheckerLanguages([]);
  pages.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  pages.setPermissionCheckHandler(() => false);
}
