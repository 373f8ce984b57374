import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import type { SettingsFile } from "../agents/claude-paths.ts";
import { readConfig } from "../files/read.ts";
import { rewrite } from "../files/rewrite.ts";
import { replaceFile } from "../files/write.ts";
import { openJson } from "../formats/json-file.ts";
import { exclusively } from "../ledger.ts";
import { ConfigRefusal, ifPossible, onFile } from "../refusal.ts";
import { identified, putBack, spotSchema, takeOut } from "./spots.ts";

const parkedSchema = z.object({
  id: z.string(),
  file: z.object({ path: z.string(), scope: z.enum(["user", "project", "local"]), project: z.string().optional() }),
  spots: z.array(spotSchema),
});
type Parked = z.infer<typeof parkedSchema>;

const parkedPath = (stateFolder: string) => join(stateFolder, "parked-hooks.json");

/** In the order of parking. This is the only copy of those hooks, so a damaged file is never written over. */
export function readParked(stateFolder: string): Parked[] {
  const text = readConfig(parkedPath(stateFolder));
  try {
    return z.array(parkedSchema).parse(JSON.parse(text ?? "[]"));
  } catch {
    throw new ConfigRefusal(parkedPath(stateFolder), "The list of your parked hooks is damaged. Repair or remove it.");
  }
}

/** A settings file as it would be with none of its hooks parked. A hook that is in the file is not parked. */
export function withAllHooks(path: string, text: string | null, records: Parked[]) {
  const document = openJson(path, text);
  const present = new Set(identified(document).map(({ id }) => id));
  const parked = records.filter(({ id, file }) => file.path === path && !present.has(id));
  for (const { spots } of parked.toReversed()) for (const spot of spots) putBack(document, spot);
  return { document, parked: parked.map(({ id }) => id) };
}

/** A hook is recorded before it leaves its file and until it is back, so a crash at any point loses nothing. */
export function setParked(stateFolder: string, file: SettingsFile, id: string, park: boolean): Promise<void> {
  return exclusively(stateFolder, async () => {
    const start = readParked(stateFolder);
    const elsewhere = start.filter((record) => record.file.path !== file.path);
    const record = (records: Parked[]) => replaceFile(parkedPath(stateFolder), `${JSON.stringify(records, null, 2)}\n`);

    function plan() {
      const before = readConfig(file.path);
      const { document, parked } = withAllHooks(file.path, before, start);
      const wanted = [...parked.filter((other) => other !== id), ...(park ? [id] : [])];
      const records = wanted.map((each) => ({ id: each, file, spots: takeOut(document, each) }));
      const changes = parked.includes(id) === park ? [] : [{ path: file.path, before, after: document.finish() }];
      return { changes, records: [...elsewhere, ...records.filter(({ spots }) => spots.length > 0)] };
    }

    onFile(file.path, () => mkdirSync(dirname(file.path), { recursive: true }));
    const announce = ({ records }: ReturnType<typeof plan>) => park && record(records);
    const { records } = await rewrite(stateFolder, { paths: [file.path], plan, announce });
    ifPossible(() => record(records));
  });
}
