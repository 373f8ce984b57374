import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, snapshot } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";

test("connect adds the hooks, the server and the commands, and disconnect gives back every byte", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const settings = machine.write(join(machine.home, ".claude/settings.json"), '{\n\t"model": "opus"\n}');
  const before = snapshot(machine.home);
  const { stdout } = await machine.debrief(["connect"]);
  expect(stdout).toContain("need a restart");
  expect(Object.keys(JSON.parse(readFileSync(settings, "utf8")).hooks)).toContain("Stop");
  expect(Object.keys(snapshot(machine.home))).toContain(".claude/commands/brief.md");
  expect(readFileSync(join(machine.home, ".claude.json"), "utf8")).toContain("debrief-server.cjs");
  await machine.debrief(["disconnect"]);
  expect(snapshot(machine.home)).toEqual(before);
});
