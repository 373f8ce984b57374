import { createReadStream, readFileSync, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { checkSize, decodeText } from "../disk/files.ts";
import type { Memory } from "../memory.ts";
import { Refusal, type StoreProblem } from "../model.ts";
import { requestSync } from "../sync/request.ts";
import { importArchive } from "./archive.ts";
import { type ImportOptions, importLines } from "./import-lines.ts";
import { parseLines } from "./lines.ts";

const LINES_BYTES = 256 * 1024 * 1024;

interface Imported {
  id: string;
  task: string;
}

/** Imports an export, or JSON Lines. Returns its briefs in their order, also those that were here already. */
export async function importFile(
  memory: Memory,
  path: string,
  options: ImportOptions & { onSkipped?: (problem: StoreProblem) => void } = {},
): Promise<Imported[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) throw new Refusal(`${path} ${stat ? "is not a file" : "does not exist"}.`);
  const isZip = (await text(createReadStream(path, { end: 1 }))) === "PK";
  if (!isZip) checkSize(path, stat.size, LINES_BYTES);
  const { briefs, skipped, added } = isZip
    ? await importArchive(memory, path, options)
    : await importLines(memory, parseLines(decodeText(readFileSync(path), path)), options);
  if (added) requestSync(memory.home);
  for (const problem of skipped) options.onSkipped?.(problem);
  return memory.read((catalog) =>
    briefs.flatMap(({ id, task: filed }) => {
      // A line whose brief was deleted here keeps its place in the answer, and stays deleted.
      const task = catalog.column("SELECT task FROM briefs WHERE id = ?", id)[0] ?? filed;
      return task ? { id, task } : [];
    }),
  );
}
