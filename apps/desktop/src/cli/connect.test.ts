import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createMachine, runClaude, runCodex, snapshot, startMockModel } from "@debrief/testing";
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

async function serverName(machine, { command, args }) {
  const server = machine.start(command, args);
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  const [answer] = await once(createInterface(server.stdout), "line");
  return JSON.parse(answer).result.serverInfo.name;
}

test("the snippet for any other client starts the memory server", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  expect(await serverName(machine, (await machine.json(["connect", "--snippet"])).mcpServers.debrief)).toBe("debrief");
});

/** Connects on one machine, and then on another that has copies of those files and an odd home. */
async function withSharedFiles(agent) {
  const [first, second] = [createMachine(), createMachine({ homeName: "Zoë O'Neil a=$HOME" })];
  onTestFinished(first.dispose);
  onTestFinished(second.dispose);
  const { changes } = await first.json(["connect", "--agent", agent]);
  const files = changes.map(({ path }) =>
    second.write(
      path.replace(first.home, () => second.home),
      readFileSync(path),
    ),
  );
  expect((await second.json(["connect", "--agent", agent])).changes).toEqual([]);
  return { machine: second, files };
}

test.each(["cursor", "vscode"])("the files of %s serve a machine with another home", async (agent) => {
  const { machine, files } = await withSharedFiles(agent);
  const { servers, mcpServers = servers } = JSON.parse(readFileSync(files[0], "utf8"));
  expect(await serverName(machine, mcpServers.debrief)).toBe("debrief");
  // As an agent that drops `args` would start it.
  await machine.run(mcpServers.debrief.command, [], { input: "touch ran\n" });
  expect(existsSync(join(machine.home, "ran"))).toBe(false);
});

test("the files of Codex give the real Codex its server on a machine with another home", async () => {
  const { machine } = await withSharedFiles("codex");
  const cwd = machine.repository();
  const save = { tool: "save_outcome", input: { title: "Merge guest carts", did: ["Merged them."] } };
  await runCodex(machine, cwd, "Go", [save, { text: "Done." }]);
  expect(await machine.json(["tasks"], { cwd })).toMatchObject([{ title: "Merge guest carts" }]);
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
