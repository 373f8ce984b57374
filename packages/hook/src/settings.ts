// The user's choices for the hooks. Local state, so that no repository and no sync can supply a command to run.
import { existsSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { Refusal } from "@debrief/briefs/model";
import { checkoutOf, readJson, statePath, withLock, worktreesOf, writeAtomically } from "@debrief/briefs/store";
import { DEFAULT_HOOKS, type HookSettings, type RepositorySettings } from "./model.ts";

interface StoredRepository extends RepositorySettings {
  folder: string;
  /** Its git folder, or null for a plain folder. */
  git: string | null;
}

interface Stored extends HookSettings {
  repositories: StoredRepository[];
}

const DEFAULTS: Stored = { hooks: DEFAULT_HOOKS, secrets: "replace", checkSubagents: false, repositories: [] };

const settingsPath = (home: string) => statePath(home, "hooks.json");

const readStored = (home: string): Stored => ({ ...DEFAULTS, ...readJson<Stored>(settingsPath(home)) });

/** The launcher reads these lists, to start no runtime in a folder where the hook would have nothing to run. */
function writeFolderLists(home: string, { hooks, repositories }: Stored): void {
  for (const [hook, commands] of [
    ["checks", "checks"],
    ["format", "formatters"],
  ] as const) {
    const used = repositories.filter((repository) => hooks.includes(hook) && repository[commands].length);
    const lines = used.flatMap(({ folder, git }) => (git ? [folder, git] : [folder]));
    writeAtomically(statePath(home, `${hook}.folders`), lines.map((line) => `${line}\n`).join(""));
  }
}

function changeStored(home: string, change: (stored: Stored) => Stored): void {
  const path = settingsPath(home);
  withLock(statePath(home, "locks", "hook-settings"), () => {
    if (existsSync(path) && !readJson(path)) {
      throw new Refusal(
        `${path} is not valid JSON. Nothing was changed. Repair the file, or delete it to start again.`,
      );
    }
    const stored = change(readStored(home));
    writeAtomically(path, `${JSON.stringify(stored, null, 2)}\n`);
    writeFolderLists(home, stored);
  });
}

export function readHookSettings(home: string): HookSettings {
  const { repositories: _, ...settings } = readStored(home);
  return settings;
}

export const updateHookSettings = (home: string, changes: Partial<HookSettings>) =>
  changeStored(home, (stored) => ({ ...stored, ...changes }));

function findRepository(repositories: StoredRepository[], folder: string) {
  if (!repositories.length) return undefined;
  const { root, repository } = checkoutOf(folder);
  const stored = repositories.find((each) => {
    if (each.folder === root) return true;
    if (each.git !== repository) return false;
    return each.git ? worktreesOf(each.git).includes(root) : root.startsWith(each.folder + sep);
  });
  return stored && { stored, root: repository ? root : stored.folder };
}

/** The commands set for a folder's repository, and the `root` of the worktree in which they run. */
export function repositorySettings(home: string, folder: string): RepositorySettings & { root: string } {
  const found = findRepository(readStored(home).repositories, folder);
  return {
    checks: found?.stored.checks ?? [],
    formatters: found?.stored.formatters ?? [],
    root: found?.root ?? folder,
  };
}

export function updateRepositorySettings(
  home: string,
  folder: string,
  change: (settings: RepositorySettings) => Partial<RepositorySettings>,
): void {
  const { root, repository: git } = checkoutOf(folder);
  const blank = { folder: git && basename(git) === ".git" ? dirname(git) : root, git, checks: [], formatters: [] };
  changeStored(home, (stored) => {
    const before = findRepository(stored.repositories, folder)?.stored ?? blank;
    const after = { ...before, ...change(before), git };
    const others = stored.repositories.filter((each) => each !== before);
    return { ...stored, repositories: after.checks.length || after.formatters.length ? [...others, after] : others };
  });
}

export const listRepositories = (home: string): (RepositorySettings & { folder: string })[] =>
  readStored(home).repositories;
