// Turns import lines into records. Ids are made from a line's content, so importing it again adds nothing.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { derivedId, taskStartedBy } from "../ids.ts";
import type { Memory } from "../memory.ts";
import { Refusal } from "../model.ts";
import { findPlace, listPlaces, type Place, plainPlace, settlePlace } from "../places.ts";
import { nextOrder } from "../records/clock.ts";
import type { StoredRecord } from "../records/schema.ts";
import { serializeRecord } from "../records/write.ts";
import { isEmptyReport, parseReport } from "../report-markdown.ts";
import { reportFields } from "../turn/reports.ts";
import type { Progress } from "./archive.ts";
import { type MemoryFile, pathOfRecord } from "./files.ts";
import { atLine, type ImportLine } from "./lines.ts";
import { type Content, receive } from "./receive.ts";

export interface ImportOptions extends Progress {
  /** The project of lines that name none, and where a relative path starts. */
  folder?: string;
}

/** A folder that is not on this machine gets a project too, which it keeps once it is there. */
const placeAt = (home: string, path: string): Place =>
  existsSync(path)
    ? findPlace(home, path)
    : (listPlaces(home).find((place) => place.path === path) ?? plainPlace(path));

/** The project of each `project` field. None is started before all are known to be good. */
function settleProjects(home: string, lines: ImportLine[], folder?: string): Map<string | undefined, string> {
  const paths = new Map<string | undefined, string>();
  for (const { number, project } of lines) {
    if (paths.has(project)) continue;
    atLine(number, () => {
      if (!project && !folder) throw new Refusal('It has no "project". Choose a project first, or name its folder.');
      const path = resolve(folder ?? "", project?.replace(/^~(?=$|[\\/])/, homedir) ?? "");
      if (!project || existsSync(path)) findPlace(home, path);
      paths.set(project, path);
    });
  }
  return new Map(Array.from(paths, ([field, path]) => [field, settlePlace(home, placeAt(home, path))]));
}

/** Counts how often each key has come before. */
function counter<Key>() {
  const counts = new Map<Key, number>();
  return (key: Key) => (counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 1) - 1;
}

export async function importLines(memory: Memory, lines: ImportLine[], { folder, onProgress }: ImportOptions) {
  const projects = settleProjects(memory.home, lines, folder);
  const now = Date.now();
  const [sameLine, sameTime] = [counter<string>(), counter<number>()];
  const records = new Map<MemoryFile, StoredRecord>();

  const briefs = lines.map(({ text, created, task: label, outcome, ...line }) => {
    const project = projects.get(line.project) as string;
    const idOf = (kind: "b" | "r", ...seed: unknown[]) => derivedId(kind, created ?? 0, JSON.stringify(seed));
    const content = idOf("b", project, text, created, label, outcome);
    const owner = idOf("b", content, sameLine(content));
    function add(id: string, fields: object): void {
      const name = { owner, id, tombstone: false };
      // Lines of one time keep the order of the file.
      const order = created !== undefined && created <= now ? created + sameTime(created) : nextOrder(memory.home);
      const record = { ...fields, at: new Date(created ?? now).toISOString(), order } as StoredRecord;
      records.set({ ...name, project, path: pathOfRecord(project, name) }, record);
    }
    const task = label ? derivedId("t", 0, `${project} ${label.toLowerCase()}`) : taskStartedBy(owner);
    add(owner, { kind: "brief", task, source: "import", branch: null, attachments: [], text });
    const report = outcome && parseReport(outcome);
    if (report && !isEmptyReport(report)) add(idOf("r", owner), reportFields(report));
    return { id: owner, task };
  });

  function* read(wanted: MemoryFile[]): Iterable<Content> {
    for (const file of wanted) yield [file, Buffer.from(serializeRecord(file, records.get(file) as StoredRecord))];
  }
  return { ...(await receive(memory, { files: [...records.keys()], read }, onProgress)), briefs };
}
