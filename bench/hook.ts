// What the hook costs: its installed entries, beside a bare Node start and a hook that reads the whole transcript.
import { appendFileSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileBrief, findSecrets, getBrief, openMemory, saveReport } from "@debrief/briefs";
import { repositoryRoot } from "@debrief/testing";
import { HOOK_SCRIPT, shellWord } from "../packages/hook/src/install/place.ts";
import { figure, measure, median } from "./measure.ts";
import { machineWithMemory, STORE_SIZES } from "./store.ts";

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

async function connected(briefs: number) {
  const { machine, folder } = machineWithMemory(briefs);
  await machine.json(["connect"]);
  await machine.json(["hooks", "enable", "secrets"]);
  const { hooks } = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8"));
  const transcript = join(machine.root, "transcript.jsonl");
  // Programs are started by a shell, since forking this large process would cost more than the launcher does.
  const shell = machine.start("/bin/sh", []);
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  async function run(script: string) {
    shell.stdin.write(`${script}; echo END\n`);
    let output = "";
    for (let line = await lines.next(); line.value !== "END"; line = await lines.next()) output += line.value;
    return output;
  }
  function fire(event: string, session: string, fields = {}, command = hooks[event][0].hooks[0].command) {
    const common = { session_id: session, transcript_path: transcript, cwd: folder, prompt_id: session };
    const input = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    return run(`printf %s ${shellWord(input)} | /bin/sh -c ${shellWord(command)}`);
  }
  const bare = () => run(`${shellWord(process.execPath)} -e "" </dev/null`);
  return { machine, folder, transcript, fire, bare };
}

type Desk = Awaited<ReturnType<typeof connected>>;

function verify(holds: unknown, what: string) {
  if (!holds) throw new Error(`The benchmark is not measuring what it says: ${what}.`);
}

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
  const briefs = Array.from({ length: 4 * (ROUNDS + 1) + 1 }, () => fileBrief(memory, { text: "Merge.", folder }));
  const written = rowsOf(0.5);

  /** The time of the hook's runs alone, and not of what the agent does between them. */
  async function turn(habit: string, { id, prompt, outcomePath } = briefs.pop()) {
    let total = 0;
    async function timed(event: string, fields: object) {
      const start = performance.now();
      const answer = await fire(event, id, fields);
      total += performance.now() - start;
      return answer;
    }
    await timed("UserPromptSubmit", { prompt });
    appendFileSync(
      transcript,
      `${JSON.stringify({ type: "user", promptId: id, message: { content: prompt } })}\n${written}`,
    );
    if (habit !== "reports")
      verify(await timed("Stop", { last_assistant_message: "Done." }), "the agent was not asked");
    if (habit === "writes") writeFileSync(outcomePath, "Merged.\n\n## Files\n- README.md\n");
    else if (habit !== "refuses") saveReport(machine.support, id, { summary: "Merged." });
    verify(!(await timed("Stop", { stop_hook_active: habit !== "reports" })), "the agent was asked again");
    return total;
  }
  console.log(`A brief's turn, ${label}`);
  for (const [habit, name] of Object.entries(HABITS)) {
    // With nothing reading the store, each turn's first run stores what the last one left. So that is counted too.
    const [first, spent] = [briefs.at(-1).id, []];
    const times = await measure({ bare, turn: async () => spent.push(await turn(habit)) }, ROUNDS);
    verify(getBrief(memory, first).reports.length === 1, "a report is missing");
    figure(`  ${name}`, median(spent.slice(1)) / times.bare, "Node starts", { most: 4 });
  }
  memory.close();

  const script = join(machine.support, "bin", HOOK_SCRIPT);
  const installed = readFileSync(script);
  writeFileSync(`${script}.txt`, "");
  appendFileSync(script, `\n${PEAK_MEMORY}`);
  await turn("writes");
  writeFileSync(script, installed);
  const peaks = readFileSync(`${script}.txt`, "utf8").trim().split(" ").map(Number);
  verify(peaks.length === 2, "a run of the hook left no figure");
  figure("  peak memory", Math.max(...peaks) / 1024, "MB", { most: 80 });
}

async function toolCall({ fire, bare }: Desk) {
  const call = (command: string) => fire("PreToolUse", "plain", { tool_name: "Bash", tool_input: { command } });
  const times = await measure({
    bare,
    secret: async () => verify(await call(`deploy --token ghp_${"a1B2".repeat(9)}`), "the secret was missed"),
  });
  figure("secrets, per shell command", times.secret / times.bare, "Node starts", { most: 2 });
}

/** Commands that other people wrote: the scripts and the shell examples of the installed packages. */
function falseAlarms() {
  const read = (name: string) =>
    globSync(`node_modules/{*,@*/*}/${name}`, { cwd: repositoryRoot }).map((path) =>
      readFileSync(join(repositoryRoot, path), "utf8"),
    );
  const scripts = read("package.json").flatMap((json) => Object.values(JSON.parse(json).scripts ?? {}).map(String));
  const examples = read("README.md")
    .flatMap((text) => [...text.matchAll(/```(?:sh|bash|shell|console)\n(.*?)```/gs)])
    .flatMap(([, block]) => block.split("\n").filter((line) => /^[\w$]/.test(line)));
  const commands = [...new Set([...scripts, ...examples])];
  const flagged = commands.filter((command) => findSecrets(command).length);
  figure(`secrets, alarms in ${commands.length} ordinary commands`, flagged.length, "commands");
  for (const command of flagged) console.log(`  ${command}`);
}

for (const size of STORE_SIZES) {
  const desk = await connected(size);
  const isFirst = size === STORE_SIZES[0];
  try {
    if (isFirst) await ordinaryTurns(desk);
    if (isFirst) await toolCall(desk);
    for (const megabytes of [0.1, 600]) await briefTurns(desk, `${size} briefs, ${megabytes} MB transcript`, megabytes);
  } finally {
    desk.machine.dispose();
  }
}
falseAlarms();
