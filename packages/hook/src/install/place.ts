import { posix, win32 } from "node:path";

/** Where Debrief is on a machine. */
export interface Place {
  platform: NodeJS.Platform;
  /** The user's home folder. */
  userHome: string;
  /** The support folder. */
  home: string;
}

/** Our entries are the ones that name this file. */
export const HOOK_SCRIPT = "debrief-hook.cjs";
export const SERVER_SCRIPT = "debrief-server.cjs";

export const launcherName = (platform: NodeJS.Platform) => (platform === "win32" ? "launch.cmd" : "launch.sh");

const pathsOf = (place: Place) => (place.platform === "win32" ? win32 : posix);

export const launcherPath = (place: Place) => pathsOf(place).join(place.home, "bin", launcherName(place.platform));

/** The support folder's path from the user's home, with forward slashes, if it is there and needs no quoting. */
export function fromUserHome(place: Place): string | undefined {
  const path = pathsOf(place).relative(place.userHome, place.home).replaceAll(pathsOf(place).sep, "/");
  return /^[\w./-]+$/.test(path) && !path.startsWith("..") ? path : undefined;
}

/** One word for sh. The quotes are broken after `$`, since Gemini expands `$NAME` in its settings before any shell does. */
export const shellWord = (text: string) => `'${text.replaceAll("'", "'\\''").replaceAll("$", "$$''")}'`;

export const powerShellWord = (text: string) => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
