import { posix, win32 } from "node:path";
import type { Kit, Place } from "../model.ts";

/** Joins a path as the place's system would, whichever system this is. */
export const pathIn = (place: Place, ...parts: string[]) => (place.platform === "win32" ? win32 : posix).join(...parts);

/** VS Code and Cursor expand a variable for the home folder, which keeps it out of a file in a repository. */
export function throughUserHome(place: Place, kit: Kit): Kit {
  if (!place.project) return kit;
  const inHome = pathIn(place, place.home, "/");
  const portable = (word: string) => (word.startsWith(inHome) ? `\${userHome}${word.slice(inHome.length - 1)}` : word);
  return {
    ...kit,
    server: { ...kit.server, command: portable(kit.server.command), args: kit.server.args.map(portable) },
  };
}
