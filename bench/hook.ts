// What the hook costs: its installed entries, beside a bare Node start and a hook that reads the whole transcript.
import { appendFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileBrief, getBrief, openMemory, saveReport } from "@debrief/briefs";
import { settleStops } from "@debrief/hook";
import { repositoryRoot } from "@debrief/testing";
import { HOOK_SCRIPT } from "../packages/hook/src/install/place.ts";
import { connected, type Desk, verify } from "./desk.ts";
import { figure, measure, median } from "./measure.ts";
import { STORE_SIZES, writer } from "./store.ts";

const ROUNDS = 15;
const ORDINARY_TARGETS = [
  [0.1, 3],
  [10, 5],
  [100, 20],
];

/** The common design: parse the transcript, and look at its last user row. */
const WHOLE_TRANSCRIPT = `const fs = require("node:fs");
const rows = fs.readFileSync(JSON.parse(fs.readFileSync(0)).transcript_path, "utf8").trim().split("\\n").map(JSON.parse);
if (JSON.stringify(rows.findLast((row) => row.type === "user")).includes("Report back")) console.log("{}");`;

const PEAK_MEMORY = `process.on("exit", () =>
  require("node:fs").appendFileSync(__filename + ".txt", process.resourceUsage().maxRSS + " "));`;

const RECORDING = join(repositoryRoot, "packages/hook/src/agents/recordings/claude/print-tool-call.transcript.jsonl");
const turnRows = readFileSync(RECORDING, "utf8");
const rowsOf = (megabytes: number) => turnRows.repeat(Math.ceil((megabytes * 2 ** 20) / turnRows.length));

async function ordinaryTurns({ machine, transcript, fire }: Desk) {
  const rival = `exec '${process.execPath}' '${machine.write(join(machine.root, "rival.cjs"), WHOLE_TRANSCRIPT)}'`;
  for (const [megabytes, least] of ORDINARY_TARGETS) {
    writeFileSync(transcript, rowsOf(megabytes));
    const times = await measure({
      ours: () => fire("UserPromptSubmit", "plain", { prompt: "Why?" }).then(() => fire("Stop", "plain")),
      rival: () => fire("Stop", "plain", {}, rival),
    });
    figure(`Ordinary turn, ${megabytes} MB: whole-transcript hook / ours`, times.rival / times.ours, "times", {
      least,
    });
  }
}

const HABITS = {
  reports: "the agent reports by itself",
  saves: "asked, and calls save_outcome",
  writes: "asked, and writes outcome.md",
  refuses: "asked, and saves nothing",
};

async function briefTurns({ machine, folder, transcript, fire, bare }: Desk, label: string, megabytes: number) {
  writeFileSync(transcript, "");
  for (let left = megabytes; left > 0; left -= 50)
    appendFileSync(transcript, rowsOf(Math.min(left, 50)), { flush: true });
  const memory = openMemory({ home: machine.support });
  const written = rowsOf(0.5);
  const answer = writer(Date.now() % 2 ** 31).words(200, 300);

  /** The time of the hook's runs, and then that which the next reader of the store spends on what they left. */
  async function turn(habit: string) {
    const { id, prompt, outcomePath } = fileBrief(memory, { text: "Merge the carts.", folder });
    let total = 0;
    async function timed(event: string, fields: object) {
      const start = performance.now();
      const reply = await fire(event, id, fields);
      total += performance.now() - start;
      return reply;
    }
    await timed("UserPromptSubmit", { prompt });
    appendFileSync(
      transcript,
      `${JSON.stringify({ type: "user", promptId: id, message: { content: prompt } })}\n${written}`,
    );
    // It stays uncommitted, so the next brief arrives in a worktree with changes, as most do.
    writeFileSync(join(folder, "README.md"), id + answer);
    const stop = (again: boolean) => timed("Stop", { last_assistant_message: answer, stop_hook_active: again });
    if (habit !== "reports") verify(await stop(false), "the agent was not asked");
    if (habit === "writes") writeFileSync(outcomePath, `${answer}\n\n## Files\n- README.md\n`);
    else if (habit !== "refuses") saveReport(machine.support, id, { summary: answer, files: ["README.md"] });
    verify(!(await stop(habit !== "reports")), "the agent was asked again");
    const start = performance.now();
    settleStops(machine.support);
    const left = performance.now() - start;
    verify(getBrief(memory, id).reports.length === 1, "a report is missing");
    return { total, left };
  }
  console.log(`A brief's turn, ${label}`);
  for (const [habit, name] of Object.entries(HABITS)) {
    const turns = [];
    const times = await measure({ bare, turn: async () => turns.push(await turn(habit)) }, ROUNDS);
    const starts = (part: string) => median(turns.slice(1).map((each) => each[part])) / times.bare;
    figure(`  ${name}`, starts("total"), "Node starts", { most: 4 });
    if (habit !== "reports") figure("    left to the app or the server", starts("left"), "Node starts");
  }

  const script = join(machine.support, "bin", HOOK_SCRIPT);
  const installed = readFileSync(script);
  writeFileSync(`${script}.txt`, "");
  appendFileSync(script, `\n${PEAK_MEMORY}`);
  await turn("writes");
  writeFileSync(script, installed);
  memory.close();
  const peaks = readFileSync(`${script}.txt`, "utf8").trim().split(" ").map(Number);
  verify(peaks.length === 2, "a run of the hook left no figure");
  figure("  peak memory", Math.max(...peaks) / 1024, "MB", { most: 80 });
}

/** Turns in which the hook has more to do than ask for a report. It leaves the repository large. */
async function fullerTurns({ machine, folder, transcript, fire, bare }: Desk) {
  writeFileSync(transcript, "");
  const memory = openMemory({ home: machine.support });
  let session = "";
  let turns = 0;
  const stop = (more = {}) => fire("Stop", session, { last_assistant_message: "Done.", ...more });
  async function later() {
    const turn = { prompt_id: `later-${++turns}` };
    await fire("UserPromptSubmit", session, { prompt: "Why?", ...turn });
    verify(!(await stop(turn)), "a later turn was asked");
  }
  async function time(label: string, turn: (prompt: string) => Promise<void>) {
    const briefs = Array.from({ length: ROUNDS + 1 }, () => fileBrief(memory, { text: "Merge the carts.", folder }));
    const times = await measure({ bare, turn: (round) => turn(briefs[round].prompt) }, ROUNDS);
    figure(label, times.turn / times.bare, "Node starts");
    settleStops(machine.support);
  }
  async function asked(prompt: string, words?: string) {
    session = `fuller-${++turns}`;
    await fire("UserPromptSubmit", session, { prompt });
    if (words) await fire("UserPromptSubmit", session, { prompt: words });
    writeFileSync(join(folder, "README.md"), session);
    verify(await stop(), "the agent was not asked");
    await stop({ stop_hook_active: true });
  }
  await time("An asked turn, with words sent during it", (prompt) => asked(prompt, "Mind the tests."));
  await time("A later turn of a session that has had a brief", later);

  await machine.json(["hooks", "enable", "checks"], { cwd: folder });
  await machine.json(["checks", "add", "--run", "true"], { cwd: folder });
  await time("An asked turn, with a done check that does nothing", asked);
  await machine.json(["hooks", "disable", "checks"], { cwd: folder });

  for (let file = 0; file < 5000; file++) {
    // Git reads every file that is as new as its index, which those of a real checkout are not.
    utimesSync(machine.write(join(folder, `src/${file % 250}/${file}.ts`), String(file)), 1e9, 1e9);
  }
  machine.git(folder, "add", "src");
  machine.git(folder, "commit", "-qm", "Add the source");
  await time("An asked turn, in a repository of 5,000 files", asked);
  memory.close();
}

for (const size of STORE_SIZES) {
  const desk = await connected(size);
  const isFirst = size === STORE_SIZES[0];
  try {
    if (isFirst) await ordinaryTurns(desk);
    for (const megabytes of [0.1, 600]) await briefTurns(desk, `${size} briefs, ${megabytes} MB transcript`, megabytes);
    if (isFirst) await fullerTurns(desk);
  } finally {
    desk.machine.dispose();
  }
}
