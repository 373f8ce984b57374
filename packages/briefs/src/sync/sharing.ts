// Which folders of `memory/` a remote shares. A remote has a say only about those: it can neither draw another project
// out of this machine nor put anything into one.
import type { Catalog } from "../catalog/database.ts";
import { entriesOf } from "../catalog/rows.ts";
import { isProjectId } from "../ids.ts";
import type { Memory } from "../memory.ts";
import type { Project } from "../model.ts";
import { listPlaces } from "../places.ts";
import { listProjects } from "../projects.ts";
import { type Entry, inOrder, latest, ofKind } from "../records/entries.ts";
import type { StoredRecord } from "../records/schema.ts";
import { projectFolders } from "../records/write.ts";
import { type MemoryFile, recordIn, shardPath } from "../transfer/files.ts";
import type { Source } from "../transfer/receive.ts";
import type { Mirror } from "./mirror.ts";
import type { Sharing, SyncChoice } from "./model.ts";

export const chosenProjects = (memory: Memory, { all, projects }: Sharing): Project[] =>
  listProjects(memory).filter(({ members }) => all || members.some((id) => projects.includes(id)));

export const foldersWorkedOn = (home: string) => new Set(listPlaces(home).map(({ project }) => project));

/** Chosen projects that have since been linked with another that is worked on here. The user has not seen that one leave. */
export function grownProjects(memory: Memory, choice: SyncChoice): Project[] {
  if (choice.all) return [];
  const workedOn = foldersWorkedOn(memory.home);
  const isNew = (id: string) => workedOn.has(id) && !choice.projects.includes(id);
  return chosenProjects(memory, choice).filter(({ members }) => members.some(isNew));
}

const localEntries = (memory: Memory, folders: Iterable<string>) =>
  memory.read((catalog) => [...folders].flatMap((folder) => entriesOf(catalog, folder)));

const aliasesIn = (entries: Entry[]) => ofKind(entries, "project").flatMap(({ record }) => record.aliases);

async function projectEntries(mirror: Mirror, projects: string[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  const beside = await mirror.list(projects.map((project) => shardPath({ project, owner: project })));
  const files = beside.filter(({ owner, tombstone }) => isProjectId(owner) && !tombstone);
  for await (const [file, bytes] of mirror.read(files)) {
    try {
      if (bytes instanceof Uint8Array) entries.push({ ...file, record: recordIn(file, bytes) });
    } catch {
      // It is named if its project turns out to be shared.
    }
  }
  return entries;
}

/** Adds those of the folders `held` by the remote that are the same project under another id, by an alias or a link. Those in `closed` stay out. */
export async function withRelatives(
  memory: Memory,
  mirror: Mirror,
  held: string[],
  own: string[],
  closed: string[],
): Promise<Set<string>> {
  const candidates = held.filter((id) => !closed.includes(id));
  if (candidates.every((id) => own.includes(id))) return new Set(own);
  const entries = inOrder([...localEntries(memory, own), ...(await projectEntries(mirror, candidates))]);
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

/** The folders that hold a brief, or the briefs of a task. */
function foldersOf(catalog: Catalog, id: string): string[] {
  const sql = `SELECT DISTINCT files.project FROM briefs JOIN files ON owner = briefs.id AND files.id = owner AND NOT tombstone
    WHERE briefs.id = ?1 OR filed IN (SELECT ?1 UNION SELECT id FROM task_ids WHERE task = ?1)`;
  return catalog.column(sql, id);
}

function mentionsOf(record?: StoredRecord): (string | null)[] {
  if (!record) return [];
  if ("task" in record) return [record.task];
  return "into" in record ? [record.into] : "aliases" in record ? record.aliases : [];
}

export function objectionsFor(memory: Memory, shared: string[]): Source["objection"] {
  const others = projectFolders(memory.home).filter((folder) => !shared.includes(folder));
  const theirNames = new Set([...others, ...aliasesIn(localEntries(memory, others))]);
  const known = new Map<string, string[]>();
  function holding(id: string): string[] {
    const folders = known.get(id) ?? memory.peek((catalog) => foldersOf(catalog, id));
    known.set(id, folders);
    return folders;
  }
  const isClosed = (name: string) => theirNames.has(name) || holding(name).some((folder) => !shared.includes(folder));
  return (file: MemoryFile, record?: StoredRecord) => {
    if ([file.owner, ...mentionsOf(record)].some((name) => name && isClosed(name))) {
      return "It concerns a project that is not shared through this remote.";
    }
    const isBrief = record?.kind === "brief" && file.id === file.owner;
    return isBrief && holding(file.owner).some((folder) => folder !== file.project)
      ? "Another project has a brief of this id."
      : undefined;
  };
}
