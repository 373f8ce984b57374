// The built hook, started by its installed entries.
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { saveReport } from "@debrief/briefs";
import { testStore } from "@debrief/testing/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { entryCommand } from "./install/index.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };

async function connected() {
  const store = testStore();
  const { machine, home, folder } = store;
  await machine.json(["connect"]);
  const place = { platform: process.platform, userHome: machine.home, home };
  const entry = (moment) => ["/bin/sh", ["-c", entryCommand(place, "claude", moment)]];
  const bare = [process.execPath, [join(home, "bin/debrief-hook.cjs")]];
  const event = (hook_event_name, fields) =>
    JSON.stringify({ session_id: "s-1", cwd: folder, hook_event_name, ...fields });
  const run = (program, input) => machine.run(...program, { input });
  const asks = async () => (await run(entry("stop"), event("Stop"))).stdout.includes('"block"');
  return { ...store, entry, bare, event, run, asks };
}

test.each([
  ["after two byte-order marks", (json) => `\ufeff\ufeff${json}\r\n`, "Merge."],
  ["of 900 KB", (json) => json, "合計 ".repeat(130_000)],
])("a brief %s is asked for", async (_, wrap, text) => {
  const { run, entry, bare, event, brief, asks } = await connected();
  for (const program of [entry("prompt"), bare]) {
    expect(await run(program, wrap(event("UserPromptSubmit", { prompt: brief(text).prompt })))).toEqual(SILENT);
    expect(await asks()).toBe(true);
  }
});

test("an event is answered though stdin never closes, and half of one is ignored", async () => {
  const { machine, entry, bare, event, brief, asks } = await connected();
  for (const program of [entry("prompt"), bare]) {
    const whole = event("UserPromptSubmit", { prompt: brief().prompt });
    for (const input of [whole.slice(0, -9), whole]) {
      const child = machine.start(...program);
      child.stdin.write(input);
      expect(await once(child, "exit")).toEqual([0, null]);
      expect(await asks()).toBe(input === whole);
      await asks();
    }
  }
});

test("input past 32 MB is ignored", async () => {
  const { run, entry, event, brief, asks } = await connected();
  const prompt = `${brief().prompt} ${"x".repeat(33 * 1024 * 1024)}`;
  expect(await run(entry("prompt"), event("UserPromptSubmit", { prompt }))).toEqual(SILENT);
  expect(await asks()).toBe(false);
});

test("garbage, and fields of any type, give silence and exit 0", async () => {
  const { run, bare, event } = await connected();
  const names = fc.constantFrom("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd", "PreToolUse", "PostToolUse");
  const keys = fc.constantFrom("prompt", "cwd", "session_id", "transcript_path", "tool_input", "background_tasks");
  const events = fc.tuple(names, fc.dictionary(keys, fc.jsonValue())).map((parts) => event(...parts));
  const inputs = fc.oneof(events, events, fc.json(), fc.uint8Array().map(Buffer.from));
  const property = fc.asyncProperty(inputs, async (input) => {
    expect(await run(bare, input)).toEqual(SILENT);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test("the user's NODE_OPTIONS reach their done checks, and not the hook", async () => {
  const { machine, entry, event, folder } = await connected();
  await machine.json(["hooks", "enable", "checks"], { cwd: folder });
  await machine.json(["checks", "add", "--run", 'echo "$NODE_OPTIONS"; false', "--every-turn"], { cwd: folder });
  const env = { NODE_OPTIONS: "--require ./only-in-one-project.cjs" };
  await machine.run(...entry("prompt"), { input: event("UserPromptSubmit", { prompt: "Work." }), env });
  const { stdout } = await machine.run(...entry("stop"), { input: event("Stop"), env });
  expect(stdout).toContain(`> ${env.NODE_OPTIONS}`);
});

test("an ask that could not be remembered is not made", async () => {
  const { run, entry, bare, event, brief, home, machine } = await connected();
  await run(entry("prompt"), event("UserPromptSubmit", { prompt: brief().prompt }));
  rmSync(join(home, "state/locks"), { recursive: true });
  machine.write(join(home, "state/locks"), "");
  expect(await run(bare, event("Stop"))).toEqual(SILENT);
});

/** A brief's turn up to its ask. `stopAgain` says whether the stop after that started the hook. */
async function asked() {
  const desk = await connected();
  const { run, entry, event, brief, home, machine } = desk;
  const { id, task, prompt, outcomePath } = brief();
  const send = (moment, name, fields) => run(entry(moment), event(name, { prompt_id: "p-1", ...fields }));
  await send("prompt", "UserPromptSubmit", { prompt });
  expect((await send("stop", "Stop", { last_assistant_message: "Done." })).stdout).toContain("block");
  const log = () => readFileSync(join(home, "state/hook.log"), "utf8");
  async function stopAgain(fields = {}) {
    const before = log();
    expect(await send("stop", "Stop", { stop_hook_active: true, ...fields })).toEqual(SILENT);
    return log() !== before;
  }
  return { ...desk, id, outcomePath, send, stopAgain, task: () => machine.json(["show", task]) };
}

test("the stop after an answered ask starts no runtime, and still ends the turn", async () => {
  const { home, id, send, stopAgain, task } = await asked();
  saveReport(home, id, { status: "question", open: ["Which coupon wins?"] });
  expect((await task()).state).toBe("working");
  expect(await stopAgain()).toBe(false);
  expect((await task()).state).toBe("question");

  await send("prompt", "UserPromptSubmit", { prompt_id: "p-2", prompt: "The newer one." });
  expect((await task()).state).toBe("working");
  expect((await send("stop", "Stop", { prompt_id: "p-2", last_assistant_message: "Done." })).stdout).toContain(id);
  expect(await stopAgain({ prompt_id: "p-2" })).toBe(true);
  expect((await task()).briefs[0].reports).toMatchObject([{ confirmed: true }, { confirmed: false }]);
});

test.each([
  ["nothing was saved", () => ({})],
  [
    "an outcome.md waits",
    ({ home, id, machine, outcomePath }) => {
      saveReport(home, id, { summary: "Merged." });
      machine.write(outcomePath, "And tested.");
    },
  ],
  [
    "a subagent is at work",
    ({ home, id }) => {
      saveReport(home, id, { summary: "Merged." });
      return { background_tasks: [{ id: "a-1", type: "subagent", status: "running" }] };
    },
  ],
  [
    "the person has sent another brief",
    async ({ home, id, send, brief }) => {
      saveReport(home, id, { summary: "Merged." });
      await send("prompt", "UserPromptSubmit", { prompt: brief().prompt });
    },
  ],
])("the stop after an ask goes to the hook if %s", async (_, meanwhile) => {
  const turn = await asked();
  expect(await turn.stopAgain(await meanwhile(turn))).toBe(true);
});
