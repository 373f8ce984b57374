// Each limit, just below and just above, with the heap capped. It fails if an input is taken or refused wrongly.
import assert from "node:assert";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { bareNode, figure, measure } from "./measure.ts";
import { writer } from "./store.ts";

const MB = 1024 * 1024;
const HEAP_MB = 512;
const machine = createMachine();
const cwd = machine.repository();
const peakFile = join(machine.root, "peak");
const recordPeak = `process.on("exit", () => require("node:fs").writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)))`;
const env = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB} -r ${machine.write(`${peakFile}.cjs`, recordPeak)}` };
const debrief = (args: string[], input?: string) => machine.debrief([...args, "--json"], { cwd, env, input });
const { sentence, word } = writer(Date.now() % 2 ** 31);

function filled(bytes: number, piece: (place: number) => string, start = "", end = "") {
  const pieces = [start];
  let size = start.length + end.length;
  for (let next = piece(0); size + next.length <= bytes; next = piece(pieces.length)) {
    pieces.push(next);
    size += next.length;
  }
  return pieces.join("") + " ".repeat(bytes - size) + end;
}

/** Each prepares an input of a size, and returns the run that says whether the input was taken. */
const cases: [string, number, (bytes: number) => Promise<() => Promise<boolean>>][] = [
  [
    "a brief",
    MB,
    async (bytes) => {
      const text = filled(bytes, () => `${sentence()} `);
      return async () => (await debrief(["brief", "-"], text)).code === 0;
    },
  ],
  [
    "a report of many lines",
    MB,
    async (bytes) => {
      const { id, outcomePath } = await machine.json(["brief", "Go"], { cwd });
      machine.write(
        outcomePath,
        filled(bytes, () => `- ${sentence()}\n`, "## Decided\n"),
      );
      return async () => JSON.parse((await debrief(["show", id])).stdout).reports.length === 1;
    },
  ],
  [
    "an attached log",
    25 * MB,
    async (bytes) => {
      const path = machine.write(
        join(machine.root, "build.log"),
        filled(bytes, () => `${sentence()}\n`),
      );
      return async () => (await debrief(["brief", "Go", "--attach", path])).code === 0;
    },
  ],
  [
    "a config file",
    100 * MB,
    async (bytes) => {
      await debrief(["disconnect"]);
      const project = (place: number) =>
        `"/code/${word()}-${place}": ${JSON.stringify({ allowedTools: [], history: [{ display: sentence() }] }, null, 2)},\n`;
      machine.write(join(machine.home, ".claude.json"), filled(bytes, project, '{"projects": {\n', '"/": {}}}'));
      return async () => (await debrief(["connect"])).code === 0;
    },
  ],
  [
    "a hook's input",
    32 * MB,
    async (bytes) => {
      rmSync(join(machine.home, ".claude.json"));
      await debrief(["connect"]);
      const { id, prompt } = await machine.json(["brief", "Go"], { cwd });
      const event = JSON.stringify({ session_id: `s${bytes}`, cwd, hook_event_name: "UserPromptSubmit", prompt });
      const input = filled(bytes, () => `${sentence()} `, `${event.slice(0, -2)} `, '"}');
      // Without the launcher, which would keep the cap from it.
      const script = join(machine.support, "bin/debrief-hook.cjs");
      return async () => {
        const { code } = await machine.run(process.execPath, [script], { cwd, env, input });
        assert.equal(code, 0);
        return (await machine.json(["show", id], { cwd })).deliveries.length === 1;
      };
    },
  ],
];

const { bare } = await measure({ bare: bareNode(machine) });
console.log(`With the heap capped at ${HEAP_MB} MB`);
for (const [name, limit, prepare] of cases) {
  for (const above of [false, true]) {
    // Leaves no large record for the next run to index.
    await machine.json(["tasks"], { cwd });
    const run = await prepare(above ? limit + 1 : limit - 4096);
    const start = performance.now();
    assert.equal(await run(), !above, `${name} was ${above ? "taken" : "refused"}`);
    const label = `${name}, just ${above ? "above" : "below"} ${limit / MB} MB: ${above ? "refused" : "taken"}`;
    figure(label, (performance.now() - start) / bare, "bare starts");
    figure("  its peak memory", Number(readFileSync(peakFile, "utf8")) / 1024, "MB");
  }
}
machine.dispose();
