// An export is a zip of `memory/` as it is, so it can be read without Debrief.
import { createWriteStream, existsSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import * as z from "zod/mini";
import { checkSize, removePath } from "../disk/files.ts";
import { checkoutOf } from "../git/checkout.ts";
import { type Memory, storeProblems } from "../memory.ts";
import { Refusal, type StoreProblem } from "../model.ts";
import { listPlaces, plainPlace, settlePlace } from "../places.ts";
import { projectFolders } from "../records/write.ts";
import { byteLimit, type MemoryFile, outgoingBytes, parsePath, storedFiles } from "./files.ts";
import { type Content, receive } from "./receive.ts";

/** Deflating a smaller file takes longer than all else, and saves little. */
const SMALL_BYTES = 1024;
const MANIFEST = "debrief.json";
/** A repository finds its project by its alias. A plain folder has none, so a restore needs its path. */
const manifestSchema = z.object({ folders: z.array(z.object({ path: z.string(), project: z.string() })) });

export interface Progress {
  /** Told how far the work has come, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface Exported {
  briefs: number;
  /** Damaged files, which were left out. */
  skipped: StoreProblem[];
}

const briefsIn = (files: MemoryFile[]) => [
  ...new Set(files.flatMap(({ owner, tombstone }) => (owner.startsWith("b-") && !tombstone ? owner : []))),
];

/** Writes all of memory to one zip file. A file that is there stays until the new one is whole. */
export async function exportMemory(memory: Memory, path: string, { onProgress }: Progress = {}): Promise<Exported> {
  if (!existsSync(dirname(resolve(path)))) throw new Refusal(`The folder ${dirname(resolve(path))} does not exist.`);
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Refusal(`${path} is not a file.`);
  const skipped = storeProblems(memory);
  const files = storedFiles(memory, projectFolders(memory.home), { attachments: true });
  const folders = listPlaces(memory.home).flatMap(({ path, project, alias }) => (alias ? [] : { path, project }));
  const zip = new (await import("zip-stream")).default();
  const add = (name: string, bytes: Buffer) =>
    new Promise((done, fail) =>
      zip.entry(bytes, { name, mode: 0o600, store: bytes.length < SMALL_BYTES }, (error) =>
        error ? fail(error) : done(name),
      ),
    );

  async function fill(): Promise<void> {
    await add(MANIFEST, Buffer.from(JSON.stringify({ folders }, null, 2)));
    for (const [place, file] of files.entries()) {
      const bytes = outgoingBytes(memory.home, file);
      if (bytes) await add(`memory/${file.path}`, bytes);
      onProgress?.((place + 1) / files.length);
    }
    zip.finalize();
  }

  const temporary = `${path}.${process.pid}.tmp`;
  try {
    await Promise.all([pipeline(zip, createWriteStream(temporary, { mode: 0o600, flush: true })), fill()]);
    renameSync(temporary, path);
  } finally {
    zip.destroy();
    removePath(temporary);
  }
  return { briefs: briefsIn(files).length, skipped };
}

async function readEntry(zip: ZipFile, entry: Entry, limit: number): Promise<Buffer | Refusal> {
  try {
    // The reader holds an entry to the size that it declares.
    checkSize("It", entry.uncompressedSize, limit);
    if (((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000) return new Refusal("It is a link.");
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    return crc32(bytes) === entry.crc32 ? bytes : new Refusal("It is damaged: its checksum is wrong.");
  } catch (error) {
    return error instanceof Refusal ? error : new Refusal(`It is damaged: ${(error as Error).message}.`);
  }
}

function restoreFolders({ home }: Memory, manifest: Buffer | Refusal): void {
  const taken = new Set(listPlaces(home).map(({ path }) => path));
  const projects = projectFolders(home);
  let folders: z.infer<typeof manifestSchema>["folders"] = [];
  try {
    folders = z.parse(manifestSchema, JSON.parse(String(manifest))).folders;
  } catch {
    // The projects are there all the same, and can be linked by hand.
  }
  for (const { path, project } of folders) {
    const isFolder = existsSync(path) && statSync(path).isDirectory();
    if (!isFolder || taken.has(path) || !projects.includes(project) || checkoutOf(path).root !== path) continue;
    settlePlace(home, { ...plainPlace(path), project });
  }
}

/** Takes in an export, and returns the ids of its briefs with what was done. */
export async function importArchive(memory: Memory, path: string, { onProgress }: Progress) {
  const damaged = (error: Error): never => {
    throw new Refusal(`${path} is not a sound zip file (${error.message}). Nothing was imported.`);
  };
  const zip = await (await import("yauzl")).openPromise(path, { autoClose: false }).catch(damaged);
  try {
    const entries = new Map<string, Entry>();
    const list = async () => {
      // An export that was unpacked and packed again may have gained a folder around it.
      for await (const entry of zip.eachEntry())
        entries.set(entry.fileName.replace(/^(?:[^/]+\/)?memory\//, ""), entry);
    };
    await list().catch(damaged);
    const files = [...entries.keys()].flatMap((name) => parsePath(name) ?? []);
    const manifest = entries.get(MANIFEST);
    if (!manifest && files.length === 0) throw new Refusal(`${path} is not a Debrief export. Nothing was imported.`);
    async function* read(wanted: MemoryFile[]): AsyncIterable<Content> {
      for (const file of wanted) yield [file, await readEntry(zip, entries.get(file.path) as Entry, byteLimit(file))];
    }
    const received = await receive(memory, { files, read }, onProgress);
    if (manifest) restoreFolders(memory, await readEntry(zip, manifest, 1024 * 1024));
    return { ...received, briefs: briefsIn(files).map((id) => ({ id, task: undefined })) };
  } finally {
    zip.close();
  }
}
