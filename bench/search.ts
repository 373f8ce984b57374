// How well search and "Same work?" rank, beside plain BM25, and how long they take on large stores.
//
//   node bench/search.ts [REPORTS.jsonl] [--small] [--quality]
//
// REPORTS.jsonl has one {id, created, cluster, title, body} a line, in order of creation; reports of one cluster are
// duplicates. The published figures use Apache Hadoop's bug reports from GitBugs (Avinash Patil, arXiv:2504.09651,
// CC BY 4.0), whose duplicates were marked by that project's triagers.
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { fileBrief, getBrief, openMemory, projectAt, searchBriefs, suggestTasks } from "@debrief/briefs";
import { createMachine } from "@debrief/testing";
import { newId, taskStartedBy } from "../packages/briefs/src/ids.ts";
import { addRecord } from "../packages/briefs/src/records/write.ts";
import { STOP_TERMS, termsOf } from "../packages/briefs/src/search/terms.ts";
import { bareNode, figure, measure } from "./measure.ts";
import { machineWithMemory, STORE_SIZES, writer } from "./store.ts";

type Report = { id: string; created: string; cluster: string; title: string; body: string };

/** The baseline: FTS5's BM25 with stemming, stop words and the title weighted three times. */
function plainBm25() {
  const database = new DatabaseSync(":memory:");
  database.exec("CREATE VIRTUAL TABLE reports USING fts5 (id UNINDEXED, title, body, tokenize = 'porter unicode61')");
  const insert = database.prepare("INSERT INTO reports VALUES (?, ?, ?)");
  const select = database.prepare("SELECT id FROM reports(?) ORDER BY bm25(reports, 0, 3, 1) LIMIT 5");
  return {
    add: ({ id, title, body }: Report) => insert.run(id, title, body),
    find(text: string) {
      const words = new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
      const kept = [...words].filter((word) => !STOP_TERMS.has(termsOf(word)[0]));
      return kept.length ? select.all(kept.map((word) => `"${word}"`).join(" OR ")).map(({ id }) => id) : [];
    },
  };
}

/** Replays the reports. Each that has an earlier duplicate asks for it before it is added. */
function quality(reports: Report[]) {
  const machine = createMachine();
  const memory = openMemory({ home: machine.support });
  const project = projectAt(memory, machine.repository()).id;
  const baseline = plainBm25();
  const clusterOf = new Map<string, string>();
  const suggest = (text: string) => suggestTasks(memory, text, { project }).map(({ id }) => id);
  const search = (text: string) => searchBriefs(memory, text, { project, limit: 5 }).map(({ task }) => task);
  const whole = ({ title, body }: Report) => `${title}\n\n${body}`;
  const methods: Record<string, (report: Report) => unknown[]> = {
    "whole report: plain BM25": (report) => baseline.find(whole(report)),
    "whole report: suggest": (report) => suggest(whole(report)),
    "title only: plain BM25": ({ title }) => baseline.find(title),
    "title only: search": ({ title }) => search(title),
    "title only: suggest": ({ title }) => suggest(title),
  };
  const ranks = new Map(Object.keys(methods).map((name) => [name, [] as number[]]));
  const seen = new Set<string>();
  for (const report of reports) {
    for (const [name, find] of seen.has(report.cluster) ? Object.entries(methods) : []) {
      ranks.get(name).push(find(report).findIndex((id) => clusterOf.get(id) === report.cluster) + 1 || Infinity);
    }
    const brief = newId("b", Date.parse(report.created));
    const task = taskStartedBy(brief);
    const fields = { at: report.created, task, source: "import", branch: null, attachments: [], text: whole(report) };
    addRecord(memory.home, { project, owner: brief }, { kind: "brief", ...fields }, brief);
    baseline.add(report);
    clusterOf.set(report.id, report.cluster).set(task, report.cluster);
    seen.add(report.cluster);
  }
  for (const [name, found] of ranks) {
    for (const top of [1, 3, 5]) {
      figure(
        `${name}, top ${top}`,
        (100 * found.filter((rank) => rank <= top).length) / found.length,
        `% of ${found.length}`,
      );
    }
  }
  memory.close();
  machine.dispose();
}

async function speed(size: number) {
  const { machine, project, indexMs } = machineWithMemory(size);
  const memory = openMemory({ home: machine.support });
  const small = getBrief(
    memory,
    fileBrief(memory, { text: "Fix the test", folder: machine.repository("new") }).id,
  ).project;
  const { word, words, some, sentence } = writer(size);
  const search = (query: () => string) => () => searchBriefs(memory, query(), { project });
  const suggest = (text: () => string) => () => suggestTasks(memory, text(), { project, branch: "fix/cart" });
  const { node, ...times } = await measure({
    node: bareNode(machine),
    "search, three words": search(() => words(3, 3)),
    "search, one common word": search(() => "test"),
    "search, only common words": search(() => "fix the test error file"),
    "search, common words, small project": () => searchBriefs(memory, "fix test error file", { project: small }),
    "search, a word cut off": search(() => word(5000).slice(0, 3)),
    "search, a paragraph": search(() => words(80, 80)),
    "suggest, a sentence": suggest(sentence),
    "suggest, a page": suggest(() => some(40, 40, sentence).join(" ")),
  });
  for (const [name, time] of Object.entries(times))
    figure(`${name} (${size} briefs)`, time / node, "bare starts", { most: 2 });
  figure(`index rebuild, per 1,000 of ${size} briefs`, indexMs / node / (size / 1000), "bare starts");
  memory.close();
  machine.dispose();
}

const path = process.argv.slice(2).find((argument) => !argument.startsWith("--"));
if (path)
  quality(
    readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
else console.log("Ranking is not measured: give the path of a file of reports.");
for (const size of process.argv.includes("--quality") ? [] : STORE_SIZES) await speed(size);
