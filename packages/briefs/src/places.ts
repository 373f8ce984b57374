// Which project a folder on this machine belongs to. Local state: other machines have other paths.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { listFolder, readJson, statOf, writeJson } from "./disk/files.ts";
import { statePath, supportPaths } from "./disk/paths.ts";
import { aliasOf } from "./git/alias.ts";
import { checkoutOf, selfAndParents } from "./git/checkout.ts";
import { digest, newId } from "./ids.ts";
import { addRecord } from "./records/write.ts";

export interface Place {
  /** The repository's main folder, or the plain folder. */
  path: string;
  project: string;
  alias: string | null;
  /** Tells this repository from another that is later cloned to the same path. */
  identity: string | null;
  /** When git's config last changed. Git is asked for the alias only when this moves. */
  configured: number;
  /** The user gave it a project of its own, whatever its alias says. */
  split: boolean;
  /** Its worktrees that were used, last first. */
  folders: string[];
}

const placeFile = (home: string, path: string) => statePath(home, "places", `${digest(path).slice(0, 24)}.json`);

export const listPlaces = (home: string) =>
  listFolder(statePath(home, "places")).flatMap(({ name }) => readJson<Place>(statePath(home, "places", name)) ?? []);

/** Made from the alias alone where there is one, so that clones on two machines agree without ever meeting. */
export function projectIdFor(alias: string | null, path: string): string {
  const label = alias?.startsWith("commit:") ? "repository" : basename(alias ?? path);
  const slug = label
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 32);
  return `${slug ?? "project"}-${digest(alias ?? newId("e")).slice(0, 12)}`;
}

/** A folder outside git, as a new project. */
export const plainPlace = (path: string): Place => ({
  path,
  project: projectIdFor(null, path),
  alias: null,
  identity: null,
  configured: 0,
  split: false,
  folders: [path],
});

/** A plain project takes in its subfolders, unless it is so wide that it would take in everything. */
function enclosingPlace(home: string, folder: string): Place | undefined {
  for (const path of selfAndParents(folder)) {
    if (path !== folder && homedir().startsWith(path)) return undefined;
    const place = readJson<Place>(placeFile(home, path));
    if (place) return place;
  }
  return undefined;
}

/** Works out a folder's place, and writes nothing. With `exact`, a plain folder is not taken as part of one above it. */
export function findPlace(home: string, folder: string, { exact = false } = {}): Place {
  const { root, repository } = checkoutOf(folder);
  if (!repository) return (exact ? undefined : enclosingPlace(home, root)) ?? plainPlace(root);
  const path = basename(repository) === ".git" ? dirname(repository) : repository;
  const { ino, birthtimeMs } = statSync(repository);
  const identity = `${ino} ${birthtimeMs}`;
  const configured = statOf(join(repository, "config"))?.mtimeMs ?? 0;
  const before = readJson<Place>(placeFile(home, path));
  const settled = before?.alias && before.identity === identity && before.configured === configured;
  const alias = settled ? before.alias : aliasOf(root);
  const known =
    before && (before.identity === identity || !before.alias || before.alias === alias) ? before : undefined;
  return {
    path,
    project: known?.project ?? projectIdFor(alias, path),
    alias: alias ?? known?.alias ?? null,
    identity,
    configured,
    split: known?.split ?? false,
    folders: [...new Set([root, ...(known?.folders ?? [])])].slice(0, 20),
  };
}

/** Remembers a place, and records its project or a new alias of it. Returns the project's id. */
export function settlePlace(home: string, place: Place): string {
  const { project, path, alias } = place;
  const before = readJson<Place>(placeFile(home, path));
  if (before?.project !== project || before.alias !== alias || !statOf(join(supportPaths(home).memory, project))) {
    const name = basename(path).replace(/\.git$/, "") || path;
    addRecord(
      home,
      { project, owner: project },
      { kind: "project", name, aliases: alias && !place.split ? [alias] : [] },
    );
  }
  if (JSON.stringify(before) !== JSON.stringify(place)) writeJson(placeFile(home, path), place);
  return project;
}
