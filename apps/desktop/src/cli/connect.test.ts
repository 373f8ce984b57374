import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createMachine, runClaude, snapshot, startMockModel } from "@debrief/testing";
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

test("a dry run shows the diff with other people's keys masked, and writes nothing at all", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  machine.write(join(machine.home, ".claude/settings.json"), `{\n  "env": { "TOKEN": "${key}" }\n}\n`);
  const before = snapshot(machine.home);
  const { stdout } = await machine.debrief(["connect", "--dry-run"]);
  expect(stdout).toMatch(/^\+ +"Stop": \[$/m);
  expect(stdout).toContain("TOKEN");
  expect(stdout).not.toContain(key);
  expect(snapshot(machine.home)).toEqual(before);
  expect(existsSync(machine.support)).toBe(false);
});

test("uninstall takes Debrief out of every agent, folder and repository, and leaves the memory", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const cwd = machine.repository();
  await machine.json(["brief", "Merge guest carts"], { cwd });
  const before = snapshot(machine.home);
  for (const agent of ["claude", "codex", "gemini", "cursor", "vscode"])
    await machine.json(["connect", "--agent", agent]);
  await machine.json(["connect", "--scope", "project"], { cwd });
  await machine.json(["connect"], { env: { CLAUDE_CONFIG_DIR: join(machine.home, "work") } });
  expect(existsSync(join(machine.home, "work/.claude.json"))).toBe(true);
  await machine.json(["uninstall"]);
  expect(snapshot(machine.home)).toEqual(before);
  expect(existsSync(join(machine.support, "bin"))).toBe(false);
  expect(await machine.json(["tasks"], { cwd })).toHaveLength(1);
});

test("the snippet for any other client starts the memory server", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const { command, args } = (await machine.json(["connect", "--snippet"])).mcpServers.debrief;
  const server = machine.start(command, args);
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  const [answer] = await once(createInterface(server.stdout), "line");
  expect(JSON.parse(answer).result.serverInfo.name).toBe("debrief");
});

test("--scope project makes the real Claude Code report in that repository and in no other", async () => {
  const machine = createMachine();
  const model = await startMockModel();
  onTestFinished(machine.dispose);
  onTestFinished(model.close);
  const env = { CLAUDE_CONFIG_DIR: join(machine.home, "work") };
  async function reportsIn(cwd) {
    const { id, prompt } = await machine.json(["brief", "Merge guest carts"], { cwd });
    const save = { tool: "mcp__debrief__save_outcome", input: { brief: id, did: ["Merged them."] } };
    model.script({ text: "Done." }, save, { text: "Done." });
    await runClaude(machine, model, prompt, { cwd, env });
    return (await machine.json(["show", id], { cwd })).reports;
  }
  const cwd = machine.repository();
  await machine.json(["connect", "--scope", "project"], { cwd, env });
  expect(await reportsIn(cwd)).toMatchObject([{ confirmed: true, did: ["Merged them."] }]);
  expect(await reportsIn(machine.repository("billing"))).toEqual([]);
  expect(machine.git(cwd, "status", "--short")).toBe("");
});
