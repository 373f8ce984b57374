// The built hook, started by its installed entries.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { connected } from "@debrief/testing/hook";
import fc from "fast-check";
import { expect, test } from "vitest";

const SILENT = { code: 0, stdout: "", stderr: "" };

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
