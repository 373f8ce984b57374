import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { supportPaths, writeAtomically } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import { HOOK_SCRIPT, launcherFiles } from "@debrief/hook/install";
import { onFile } from "@debrief/settings-installer";
import { isFile } from "./programs.ts";
import { remember, remembered } from "./remembered.ts";
import { findRuntimes, inOrder } from "./runtimes.ts";
import { type Setup, shippedFile } from "./setup.ts";

interface Script {
  path: string;
  content: Buffer;
  mode: number;
}

/** What `bin` in the support folder should hold, with each file before those that load it. */
function wantedScripts(setup: Setup): Script[] {
  const shipped = shippedFile(join("dist", "bin"));
  if (!shipped) throw new Refusal("This copy of Debrief lacks its scripts. Run `npm run build`, or install it again.");
  const { bin } = supportPaths(setup.home);
  const bundles = readdirSync(shipped).sort((a, b) => Number(a === HOOK_SCRIPT) - Number(b === HOOK_SCRIPT));
  const launchers = launcherFiles(setup.platform, inOrder(remembered(setup).runtimes ?? { nodes: [] }));
  return [
    ...bundles.map((name) => ({ path: join(bin, name), content: readFileSync(join(shipped, name)), mode: 0o600 })),
    ...launchers.map(({ name, content, mode }) => ({ path: join(bin, name), content: Buffer.from(content), mode })),
  ];
}

/** The scripts that are gone, or are not those of this version. */
export function staleScripts(setup: Setup): Script[] {
  const hasMode = ({ path, mode }: Script) => setup.platform === "win32" || (statSync(path).mode & mode) === mode;
  const isCurrent = (script: Script) =>
    isFile(script.path) && hasMode(script) && readFileSync(script.path).equals(script.content);
  return wantedScripts(setup).filter((script) => !isCurrent(script));
}

/** Each file is replaced by a rename, so a session that is running never meets half a script. */
export async function installScripts(setup: Setup, { recheck = false } = {}): Promise<void> {
  const runtimes = await findRuntimes(setup, remembered(setup).runtimes, recheck);
  onFile(setup.home, () => remember(setup, { runtimes }));
  for (const { path, content, mode } of staleScripts(setup)) {
    onFile(path, () => writeAtomically(path, content, { flush: true, mode }));
  }
}
