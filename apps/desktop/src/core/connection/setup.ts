import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { supportFolder, supportPaths } from "@debrief/briefs/lite";

/** This computer, as far as connecting cares. */
export interface Setup {
  platform: NodeJS.Platform;
  userHome: string;
  /** The support folder. */
  home: string;
  env: NodeJS.ProcessEnv;
}

export const currentSetup = (home = supportFolder()): Setup => ({
  platform: process.platform,
  userHome: homedir(),
  home,
  env: process.env,
});

export const stateFolder = (setup: Setup) => supportPaths(setup.home).state;

/** A file that was installed with Debrief. The core runs from the CLI's bundle, from Electron's, or inside an archive. */
export function shippedFile(path: string, from = import.meta.dirname): string | undefined {
  if (existsSync(join(from, path))) return join(from, path);
  return dirname(from) === from ? undefined : shippedFile(path, dirname(from));
}
