import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { listFolder, statOf } from "../disk/files.ts";
import { Refusal } from "../model.ts";
import { gitEnvironment } from "./environment.ts";

export interface Checkout {
  /** The top of the worktree, or the folder itself outside git. */
  root: string;
  /** The git folder that all worktrees of the repository share, or null outside git. */
  repository: string | null;
  branch: string | null;
}

const firstLine = (path: string) => (statOf(path) ? readFileSync(path, "utf8").trim() : undefined);

function gitFolderAt(root: string): string | undefined {
  const path = join(root, ".git");
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) return undefined;
  const folder = stat.isFile() ? resolve(root, firstLine(path)?.replace(/^gitdir: /, "") ?? "") : path;
  return statOf(join(folder, "HEAD")) ? folder : undefined;
}

export function* selfAndParents(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* selfAndParents(dirname(folder));
}

/** A repository in the home folder would otherwise make one project of every plain folder below it. */
function isBesideDotfiles(root: string, folder: string): boolean {
  if (root === folder || !statOf(homedir()) || root !== realpathSync.native(homedir())) return false;
  return askGit(folder, ["ls-files"]) === "";
}

/** Reads git's own files, which is far cheaper than starting git. */
export function checkoutOf(folder: string): Checkout {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Refusal(`${folder} is not a folder.`);
  const start = realpathSync.native(folder);
  for (const root of selfAndParents(start)) {
    const git = gitFolderAt(root);
    if (!git || isBesideDotfiles(root, start)) continue;
    return {
      root,
      repository: realpathSync.native(resolve(git, firstLine(join(git, "commondir")) ?? ".")),
      branch: /^ref: refs\/heads\/(?!\.invalid$)(.+)/.exec(firstLine(join(git, "HEAD")) ?? "")?.[1] ?? null,
    };
  }
  return { root: start, repository: null, branch: null };
}

/** The linked worktrees, as the repository lists them. Any folder can claim to be one, by a `.git` file of its own. */
export const worktreesOf = (repository: string) =>
  listFolder(join(repository, "worktrees")).flatMap(({ name }) => {
    const folder = join(repository, "worktrees", name);
    const link = firstLine(join(folder, "gitdir"));
    return link ? dirname(resolve(folder, link)) : [];
  });

/** What a read-only git command prints, or null if git is missing, fails or takes too long. It never takes a lock. */
export function askGit(folder: string, args: string[], input?: string): string | null {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout } = spawnSync("git", ["--no-optional-locks", ...args], {
    cwd: folder,
    env: gitEnvironment(),
    input,
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "ignore"],
    encoding: "utf8",
    timeout: 4000,
    maxBuffer: 8 * 1024 * 1024,
    windowsHide: true,
  });
  return status === 0 ? stdout : null;
}
