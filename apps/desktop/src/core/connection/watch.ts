import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { filesOf } from "@debrief/settings-installer";
import { connectionFor } from "./kit.ts";
import type { Setup } from "./setup.ts";
import { allTargets } from "./target.ts";

const SETTLE_MS = 150;

let watchers: FSWatcher[] = [];
let timer: NodeJS.Timeout | undefined;

/** The file itself or, until its folder exists, the first folder on the way that does not. */
const nextToAppear = (path: string): string =>
  existsSync(dirname(path)) || dirname(path) === path ? path : nextToAppear(dirname(path));

/** Says once that one of the agents' files has changed. Whoever then reads them asks again. */
export function watchConfigOnce(setup: Setup, changed: () => void): void {
  const stop = () => {
    for (const watcher of watchers.splice(0)) watcher.close();
  };
  const heard = () => {
    stop();
    clearTimeout(timer);
    timer = setTimeout(changed, SETTLE_MS).unref();
  };
  stop();
  const files = allTargets(setup).flatMap((target) => filesOf(connectionFor(setup, target)));
  // Files are replaced by a rename, so it is their folders that are watched.
  watchers = [...Map.groupBy(files.map(nextToAppear), dirname)].flatMap(([folder, paths]) => {
    const names = paths.map((path) => basename(path));
    try {
      return watch(folder, { persistent: false }, (_, name) => names.includes(name ?? "") && heard()).on(
        "error",
        heard,
      );
    } catch {
      // A folder that cannot be watched is still read again when the window comes to the front.
      return [];
    }
  });
}
