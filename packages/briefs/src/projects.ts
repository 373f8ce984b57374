import { existsSync } from "node:fs";
import type { Catalog } from "./catalog/database.ts";
import { entriesOf } from "./catalog/rows.ts";
import { readJson, writeJson } from "./disk/files.ts";
import { statePath } from "./disk/paths.ts";
import type { Memory } from "./memory.ts";
import { type Project, Refusal } from "./model.ts";
import { followLinks } from "./notes/merges.ts";
import { oneLine } from "./notes/text.ts";
import { findPlace, listPlaces, projectIdFor, settlePlace } from "./places.ts";
import { latest, ofKind } from "./records/entries.ts";
import { addRecord, projectFolders } from "./records/write.ts";

/** Folders of `memory/` are one project if the user linked them or they share an alias. */
function groupProjects(home: string, catalog: Catalog) {
  const entries = new Map(
    projectFolders(home)
      .sort()
      .map((id) => [id, entriesOf(catalog, id)]),
  );
  const linkOf = (id: string) => {
    const into = latest(entries.get(id) ?? [], "link")?.into;
    return into && entries.has(into) ? into : null;
  };
  const joined = new Map<string, string>();
  const headOf = (id: string) => followLinks(followLinks(id, linkOf).end, (step) => joined.get(step) ?? null).end;
  const byAlias = new Map<string, string>();
  for (const [id, own] of entries) {
    for (const alias of ofKind(own, "project").flatMap(({ record }) => record.aliases)) {
      const first = byAlias.get(alias) ?? id;
      byAlias.set(alias, first);
      if (headOf(first) !== headOf(id)) joined.set(headOf(id), headOf(first));
    }
  }
  const places = Map.groupBy(listPlaces(home), ({ project }) => project);
  const projects = Array.from(Map.groupBy(entries.keys(), headOf), ([id, members]): Project => {
    const own = entries.get(id) ?? [];
    const folders = members.flatMap((member) => places.get(member) ?? []).flatMap((place) => place.folders);
    const name = latest(own, "rename")?.name ?? ofKind(own, "project")[0]?.record.name ?? id;
    return { id, name, folders: folders.filter((folder) => existsSync(folder)), members };
  });
  return { projects, byAlias };
}

const groups = (memory: Memory) => memory.once(groupProjects);

export const listProjects = (memory: Memory) =>
  groups(memory).projects.toSorted((a, b) => a.name.localeCompare(b.name));

/** Takes the id of the project or of any member of it. */
export function getProject(memory: Memory, id: string): Project {
  const project = groups(memory).projects.find(({ members }) => members.includes(id));
  if (!project) throw new Refusal(`There is no project ${id}.`);
  return project;
}

/** The project of a folder, if memory has one. */
export function findProject(memory: Memory, folder: string): Project | undefined {
  const place = findPlace(memory.home, folder);
  const { projects, byAlias } = groups(memory);
  const holding = (id?: string) => projects.find(({ members }) => id && members.includes(id));
  return holding(place.project) ?? (place.alias && !place.split ? holding(byAlias.get(place.alias)) : undefined);
}

/** The project of a folder, started if it is new. */
export const projectAt = (memory: Memory, folder: string) =>
  getProject(memory, settlePlace(memory.home, findPlace(memory.home, folder)));

export function renameProject(memory: Memory, id: string, name: string): void {
  if (!name.trim()) throw new Refusal("A project needs a name.");
  const project = getProject(memory, id).id;
  addRecord(memory.home, { project, owner: project }, { kind: "rename", name: oneLine(name).slice(0, 200) });
}

/** Gives a folder's repository a new project of its own. Earlier tasks stay where they are. */
export function splitFolder(memory: Memory, folder: string): Project {
  const place = findPlace(memory.home, folder, { exact: true });
  return getProject(
    memory,
    settlePlace(memory.home, { ...place, project: projectIdFor(null, place.path), split: true }),
  );
}

const accessFile = (home: string) => statePath(home, "open-projects.json");

/** The projects that the user opened to agents working in any other. */
export function openProjects(memory: Memory): Project[] {
  const open = new Set(readJson<string[]>(accessFile(memory.home)));
  return open.size ? listProjects(memory).filter(({ id }) => open.has(id)) : [];
}

export function setProjectOpen(memory: Memory, id: string, open: boolean): void {
  const project = getProject(memory, id).id;
  const others = openProjects(memory)
    .map(({ id }) => id)
    .filter((other) => other !== project);
  writeJson(accessFile(memory.home), open ? [...others, project] : others);
}
