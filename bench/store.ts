// A heavy user's memory, from a seed: five projects, tasks of one to five briefs, a delivery and a report on each.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Memory, openMemory, projectAt } from "@debrief/briefs";
import { createMachine } from "@debrief/testing";
import { derivedId, newId, taskStartedBy } from "../packages/briefs/src/ids.ts";
import { addRecord, recordPath, serializeRecord } from "../packages/briefs/src/records/write.ts";
import { reportFields } from "../packages/briefs/src/turn/reports.ts";

/** `node bench/NAME.ts --small` leaves out the large store. */
export const STORE_SIZES = process.argv.includes("--small") ? [5000] : [5000, 50_000];

const COMMON = `the to a and of in is for when test fix error file with add on not user cart request page update build
  server cache login retry query config token session order index layout timeout migration button report queue`;
const SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu".split(" ");
const VOCABULARY = 60_000;

/** Words follow Zipf's law, as in real text: a few are in nearly every brief, and most are rare. */
export function writer(seed: number) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const common = COMMON.split(/\s+/);
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const word = (rank = Math.floor(VOCABULARY ** random()) - 1) =>
    common[rank] ?? Array.from(rank.toString(20), (digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
  const some = <T>(least: number, most: number, make: () => T) => Array.from({ length: between(least, most) }, make);
  const words = (least: number, most: number) => some(least, most, () => word()).join(" ");
  const sentence = () => `${words(6, 16).replace(/^./, (first) => first.toUpperCase())}.`;
  return { random, between, word, words, some, sentence };
}

function writeBriefs(home: string, projects: string[], count: number, seed: number) {
  const { random, between, word, some, sentence } = writer(seed);
  const folders = new Set<string>();
  const tasks: string[] = [];
  let time = Date.now() - count * 600_000;
  function store(project: string, owner: string, id: string, fields: object) {
    const name = { owner, id, tombstone: false };
    const path = recordPath(home, project, name);
    if (!folders.has(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    folders.add(dirname(path));
    time += 190_000;
    writeFileSync(path, serializeRecord(name, { at: new Date(time).toISOString(), order: time, ...fields }));
  }

  for (let written = 0; written < count; ) {
    const project = projects[random() < 0.6 ? 0 : between(1, projects.length - 1)];
    const branch = random() < 0.4 ? "main" : `fix/${word()}-${word()}`;
    let task: string | undefined;
    for (let left = Math.min(between(1, 5), count - written); left > 0; left--, written++) {
      const id = (kind: "b" | "e" | "r") => derivedId(kind, time, `${seed} ${kind} ${written}`);
      const brief = id("b");
      task ??= taskStartedBy(brief);
      const text = some(1, random() < 0.05 ? 40 : 5, sentence).join(" ");
      const done = left === 1 && random() < 0.8;
      store(project, brief, brief, { kind: "brief", task, source: "user", branch, attachments: [], text });
      store(project, brief, id("e"), { kind: "delivery", agent: "claude", session: `session-${written}`, branch });
      const report = reportFields({
        status: done ? "done" : "partial",
        summary: some(1, 2, sentence).join(" "),
        did: some(1, 4, sentence),
        decided: some(0, 2, sentence),
        open: random() < 0.15 ? some(1, 2, sentence) : [],
        files: some(0, 4, () => `src/${word()}/${word()}.ts`),
        closes: [],
      });
      store(project, brief, id("r"), report);
    }
    if (project === projects[0]) tasks.push(task);
  }
  return tasks;
}

/** Files briefs of just under the limit of 1 MB. Each holds all the common words many times over. */
export function addLargeBriefs(home: string, project: string, count: number) {
  const { sentence } = writer(Date.now() % 2 ** 31);
  for (let filed = 0; filed < count; filed++) {
    const text = Array.from({ length: 25_000 }, sentence).join("\n").slice(0, 1_000_000);
    const owner = newId("b");
    const fields = { task: taskStartedBy(owner), source: "user", branch: null, attachments: [], text };
    addRecord(home, { project, owner }, { kind: "brief", ...fields }, owner);
  }
}

/** A machine whose memory holds `briefs` briefs, indexed. `folder` is its busiest project, and `tasks` are of that one. */
export function machineWithMemory(briefs: number, { seed = Date.now() % 2 ** 31 } = {}) {
  const machine = createMachine();
  const folders = ["storefront", "billing", "mobile", "infra", "docs"].map((name) => machine.repository(name));
  const memory: Memory = openMemory({ home: machine.support });
  const projects = folders.map((folder) => projectAt(memory, folder).id);
  const tasks = writeBriefs(machine.support, projects, briefs, seed);
  const start = performance.now();
  memory.refresh();
  const indexMs = performance.now() - start;
  memory.close();
  return { machine, folder: folders[0], project: projects[0], tasks, indexMs };
}
