import type { BrowserWindow } from "electron";
import type { Emit } from "../contract/index.ts";
import type { CoreThread } from "../core/thread.ts";

/** What every handler of the main process is given. */
export interface Desktop {
  /** The support folder. */
  home: string;
  core: CoreThread;
  window: BrowserWindow;
  /** Tells every page of the app. */
  emit: Emit;
}
