// The folders that the page may choose from.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { checkoutOf, listFolder, type Project, Refusal } from "@debrief/briefs";
import type { Folder } from "../../contract/memory.ts";

export const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A path as a person types or pastes it. */
export const typedPath = (text: string) =>
  resolve(homedir(), text.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=$|[\\/])/, "."));

export function folderAt(path: string): Folder {
  const { root, branch } = checkoutOf(path);
  return { id: createHash("sha256").update(root).digest("hex").slice(0, 16), path: root, name: basename(root), branch };
}

export const distinct = (folders: Folder[]) => [...new Map(folders.map((folder) => [folder.id, folder])).values()];

function worktreesOf(folder: string): string[] {
  const { repository } = checkoutOf(folder);
  if (!repository) return [];
  const linked = listFolder(join(repository, "worktrees"))
    .map(({ name }) => join(repository, "worktrees", name, "gitdir"))
    .filter((file) => existsSync(file))
    .map((file) => resolve(dirname(file), readFileSync(file, "utf8").trim()));
  return [repository, ...linked].filter((git) => basename(git) === ".git").map((git) => dirname(git));
}

/** Those that were used come first, then the worktrees that were not. */
export function foldersOf(project: Project): Folder[] {
  const used = project.folders.filter(isFolder);
  return distinct([...used, ...used.flatMap(worktreesOf).filter(isFolder)].map(folderAt));
}

/** The worktree that has a branch, or else the one last used. */
export const folderOn = (folders: Folder[], branch: string | null) =>
  folders.find((folder) => folder.branch === branch) ?? folders[0];

export function chosenFolder(folders: Folder[], id: string): Folder {
  const folder = folders.find((folder) => folder.id === id);
  if (!folder) throw new Refusal("That folder is no longer there. Choose another.");
  return folder;
}
