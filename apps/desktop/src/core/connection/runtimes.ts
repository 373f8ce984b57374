import { realpathSync } from "node:fs";
import { isAtLeast, isFile, outputOf, programsNamed } from "./programs.ts";
import { type Setup, shippedFile } from "./setup.ts";

// The first with FTS5 in `node:sqlite`.
const OLDEST_NODE = "22.16";
const MOST_NODES = 4;

export interface Runtimes {
  nodes: string[];
  /** The app's own runtime, which takes several times as long to start. */
  app?: string;
}

/** A version manager's shim answers with the Node behind it. A true link is kept too, since it outlives upgrades. */
async function suitablePaths(candidate: string, setup: Setup): Promise<string[]> {
  const answer = await outputOf(candidate, ["-p", "process.versions.node + '\\n' + process.execPath"], setup);
  const [version = "", path] = answer.split("\n");
  if (!path || !isAtLeast(version, OLDEST_NODE)) return [];
  return realpathSync(candidate) === path && !candidate.includes("multishells") ? [path, candidate] : [path];
}

export const isSuitable = async (node: string, setup: Setup) => (await suitablePaths(node, setup)).length > 0;

/**
 * What can run the hook here, best first. Those found earlier are kept, since a desktop launch sees fewer, and are not
 * started again unless `recheck` is set.
 */
export async function findRuntimes(setup: Setup, earlier: Runtimes | undefined, recheck: boolean): Promise<Runtimes> {
  const inApp = Boolean(process.versions.electron);
  const before = earlier?.nodes ?? [];
  const known = [...(recheck ? [] : before), ...(inApp ? [] : [process.execPath])].filter(isFile);
  const shipped = shippedFile(`node_modules/node/bin/node${setup.platform === "win32" ? ".exe" : ""}`);
  const candidates = [...before.filter(isFile), ...programsNamed("node", setup), ...(shipped ? [shipped] : [])];
  const found = await Promise.all(
    [...new Set(candidates)].filter((path) => !known.includes(path)).map((path) => suitablePaths(path, setup)),
  );
  const app = inApp ? process.execPath : [earlier?.app ?? ""].find(isFile);
  return { nodes: [...new Set([...known, ...found.flat()])].slice(0, MOST_NODES), app };
}

export const inOrder = ({ nodes, app }: Runtimes) => (app ? [...nodes, app] : nodes);
