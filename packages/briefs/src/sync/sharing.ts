// Which folders of `memory/` a remote shares. A remote has a say only about those: it can neither draw another project
// out of this machine nor put anything into one.
import { entriesOf } from "../catalog/rows.ts";
import { isProjectId } from "../ids.ts";
import type { Memory } from "../memory.ts";
import type { Project } from "../model.ts";
import { listPlaces } from "../places.ts";
import { listProjects } from "../projects.ts";
import { type Entry, inOrder, latest, ofKind } from "../records/entries.ts";
import type { StoredRecord } from "../records/schema.ts";
import { projectFolders } from "../records/write.ts";
import { type MemoryFile, recordIn } from "../transfer/files.ts";
import type { Source } from "../transfer/receive.ts";
import type { Sharing, SyncChoice } from "./model.ts";

export const chosenProjects = (memory: Memory, { all, projects }: Sharing): Project[] =>
  listProjects(memory).filter(({ members }) => all || members.some((id) => projects.includes(id)));

/** Chosen projects that have since been linked with another that is worked on here. The user has not seen that one leave. */
export function grownProjects(memory: Memory, choice: SyncChoice): Project[] {
  if (choice.all) return [];
  const workedOn = new Set(listPlaces(memory.home).map(({ project }) => project));
  const isNew = (id: string) => workedOn.has(id) && !choice.projects.includes(id);
  return chosenProjects(memory, choice).filter(({ members }) => members.some(isNew));
}

const localEntries = (memory: Memory, folders: Iterable<string>) =>
  memory.read((catalog) => [...folders].flatMap((folder) => entriesOf(catalog, folder)));

const aliasesIn = (entries: Entry[]) => ofKind(entries, "project").flatMap(({ record }) => record.aliases);

async function projectEntries(source: Source): Promise<Entry[]> {
  const entries: Entry[] = [];
  const files = source.files.filter(({ owner, tombstone }) => isProjectId(owner) && !tombstone);
  for await (const [file, bytes] of source.read(files)) {
    try {
      if (bytes instanceof Uint8Array) entries.push({ ...file, record: recordIn(file, bytes) });
    } catch {
      // It is named if its project turns out to be shared.
    }
  }
  return entries;
}

/** Adds the remote's folders that are the same project under another id, by an alias or a link. Those in `closed` stay out. */
export async function withRelatives(
  memory: Memory,
  source: Source,
  own: string[],
  closed: string[],
): Promise<Set<string>> {
  const entries = inOrder([...localEntries(memory, own), ...(await projectEntries(source))]);
  const names = Array.from(
    Map.groupBy(entries, ({ owner }) => owner),
    ([id, its]) => ({ id, knownAs: [id, latest(its, "link")?.into ?? id, ...aliasesIn(its)] }),
  ).filter(({ id }) => !closed.includes(id));
  const shared = new Set(own);
  // A set's loop also visits what is added meanwhile.
  for (const folder of shared) {
    const known = new Set(names.find(({ id }) => id === folder)?.knownAs ?? [folder]);
    for (const { id, knownAs } of names) if (knownAs.some((name) => known.has(name))) shared.add(id);
  }
  return shared;
}

function boundsOf(memory: Memory, isShared: (folder: string) => boolean) {
  const sql = `SELECT owner, files.project, filed, task FROM files JOIN briefs ON briefs.id = owner
    WHERE files.id = owner AND NOT tombstone`;
  const briefs = memory.read((catalog) => catalog.all<Record<"owner" | "project" | "filed" | "task", string>>(sql));
  const folders = projectFolders(memory.home).filter((folder) => !isShared(folder));
  const ids = briefs.flatMap(({ owner, project, filed, task }) => (isShared(project) ? [] : [owner, filed, task]));
  return {
    closed: new Set<string | null>([...folders, ...aliasesIn(localEntries(memory, folders)), ...ids]),
    folderOf: new Map(briefs.map(({ owner, project }) => [owner, project])),
  };
}

function mentionsOf(record?: StoredRecord): (string | null)[] {
  if (!record) return [];
  if ("task" in record) return [record.task];
  return "into" in record ? [record.into] : "aliases" in record ? record.aliases : [];
}

export function objectionsFor(memory: Memory, isShared: (folder: string) => boolean): Source["objection"] {
  let bounds: ReturnType<typeof boundsOf> | undefined;
  return (file: MemoryFile, record?: StoredRecord) => {
    // Most syncs bring nothing, and need not look at every brief.
    bounds ??= boundsOf(memory, isShared);
    const { closed, folderOf } = bounds;
    if ([file.owner, ...mentionsOf(record)].some((name) => closed.has(name))) {
      return "It concerns a project that is not shared through this remote.";
    }
    const isSecond =
      record?.kind === "brief" && file.id === file.owner && (folderOf.get(file.owner) ?? file.project) !== file.project;
    return isSecond ? "Another project has a brief of this id." : undefined;
  };
}
