// What Doctor believes about agents, checked against the agents themselves.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createMachine, repositoryRoot, runClaude, sampleKit, startMockModel } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";
import { agents, inspectConnection, readHookRun, reviewSettings, setConnected } from "../index.ts";

const running = (command, more = {}) => [{ hooks: [{ type: "command", command, ...more }] }];

async function claudeTurn(settings) {
  const machine = createMachine();
  const model = await startMockModel();
  onTestFinished(machine.dispose);
  onTestFinished(model.close);
  const file = machine.write(
    join(machine.home, ".claude/settings.json"),
    Buffer.isBuffer(settings) ? settings : JSON.stringify(settings),
  );
  const { stderr } = await runClaude(machine, model, "Hello", { args: ["--max-turns", "2"] });
  return { machine, file, stderr, requests: model.turns().length };
}

test.each([
  [{ permissions: { defaultMode: "manual" }, unheardOf: 1 }, {}],
  [{ cleanupPeriodDays: "30" }, {}],
  [{}, { PreToolUse: running("true", { timeout: "5" }) }],
  [{}, { PermissionRequest: [{ type: "command", command: "true" }] }],
  [{}, { PostToolUse: running(undefined) }],
  [{}, { AfterLunch: running("true") }],
])("Doctor knows what Claude Code skips of %j with hooks %j", async (settings, hooks) => {
  const { machine, file, stderr } = await claudeTurn({
    ...settings,
    hooks: { ...hooks, UserPromptSubmit: running("touch ran") },
  });
  const { faults } = reviewSettings(file);
  expect(faults.some(({ fatal }) => fatal)).toBe(!existsSync(join(machine.home, "ran")));
  expect(faults.length > 0).toBe(stderr.includes(file));
});

test.each([
  ["Latin-1", Buffer.from('{"env": {"WHO": "Zoë"}}', "latin1")],
  ["UTF-16", Buffer.from('\uFEFF{"env": {"WHO": "Zoë"}}', "utf16le")],
  ["a list of hooks", Buffer.from('{"env": {"WHO": "Zoë"}, "hooks": []}')],
])("Doctor names %s in a file, but does not say that Claude Code skips the file", async (_, content) => {
  const { file, stderr } = await claudeTurn(content);
  expect(stderr).not.toContain("did not load");
  expect(reviewSettings(file).faults).toEqual([{ message: expect.not.stringMatching(/skips/), fatal: false }]);
});

test("Doctor reads the answer of a PermissionRequest hook from its own field", () => {
  const answer = (behavior) => ({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior } } });
  const read = (behavior) =>
    readHookRun("PermissionRequest", {
      code: 0,
      stdout: JSON.stringify(answer(behavior)),
      stderr: "",
      timedOut: false,
    });
  expect(read("deny").blocks).toBe(true);
  expect(read("allow").verdict).toContain("without asking");
});

const BLOCK = `echo '{"decision":"block","reason":"Go on"}'`;

test.each([
  [BLOCK, undefined],
  ["echo Go on >&2; exit 2", undefined],
  ["echo Go on >&2; exit 1", "Exit 1 does not block"],
  ["ls missing; exit 2", "takes it for a missing script"],
  ["echo Go on; ls missing; exit 2", undefined],
  [`echo '{"hookSpecificOutput":{"hookEventName":"Stop","additionalContext":"Go on"}}'`, undefined],
  [`echo Welcome; ${BLOCK}`, "text before the JSON"],
  ["echo '{decision: block}'", "invalid JSON"],
  [`echo '{"decision":"deny","reason":"Go on"}'`, 'The field "decision" is wrong'],
  [`echo '{"block":true}'`, 'The field "block" is ignored'],
])("Doctor knows how Claude Code reads a Stop hook that runs %s", async (command, warning) => {
  const { machine, requests } = await claudeTurn({ hooks: { Stop: running(command) } });
  const { blocks, warnings } = readHookRun("Stop", { ...(await machine.run("sh", ["-c", command])), timedOut: false });
  expect(blocks).toBe(requests > 1);
  expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

async function hooksInCodex(machine) {
  const quiet = ["analytics.enabled=false", "features.plugins=false", "check_for_update_on_startup=false"];
  const program = join(repositoryRoot, "node_modules/.bin/codex");
  const server = machine.start(program, ["app-server", ...quiet.flatMap((setting) => ["-c", setting])]);
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  send({ id: 2, method: "hooks/list", params: { cwds: [machine.home] } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    server.stdin.end();
    return result.data[0].hooks;
  }
}

test("Codex needs the user's trust until it has recorded it for these very entries", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const connection = (kit) => ({ agent: agents.codex, place: { platform: process.platform, home: machine.home }, kit });
  async function connect(kit) {
    await setConnected(machine.support, connection(kit), true);
    const hooks = await hooksInCodex(machine);
    const obstacles = inspectConnection(machine.support, connection(kit)).obstacles.map(({ brief }) => brief);
    return { hooks, trust: [...new Set(hooks.map(({ trustStatus }) => trustStatus))], obstacles };
  }

  const { hooks, ...first } = await connect(sampleKit());
  expect(first).toEqual({ trust: ["untrusted"], obstacles: ["needs your trust in Codex"] });
  for (const { key, currentHash } of hooks) {
    appendFileSync(
      join(machine.home, ".codex/config.toml"),
      `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
    );
  }
  expect(await connect(sampleKit())).toMatchObject({ trust: ["trusted"], obstacles: [] });
  expect(await connect(sampleKit("/moved"))).toMatchObject({ trust: ["modified"], obstacles: first.obstacles });
});

test("Doctor sees a server that was switched off in Gemini CLI", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const connection = {
    agent: agents.gemini,
    place: { platform: process.platform, home: machine.home },
    kit: sampleKit(),
  };
  const quiet = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdateNotification: false } };
  machine.write(join(machine.home, ".gemini/settings.json"), JSON.stringify(quiet));
  await setConnected(machine.support, connection, true);
  const env = { GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" };
  machine.write(join(machine.home, ".gemini/mcp-server-enablement.json"), '{"debrief": {"enabled": false}}');
  const { stdout, stderr } = await machine.run(join(repositoryRoot, "node_modules/.bin/gemini"), ["mcp", "list"], {
    env,
  });
  expect(stdout + stderr).toMatch(/debrief.*disabled/i);
  const { obstacles } = inspectConnection(machine.support, connection);
  expect(obstacles).toMatchObject([{ message: expect.stringContaining("/mcp enable debrief") }]);
});

test("Doctor sees a server that was switched off for one project in Claude Code", async () => {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const project = machine.repository();
  const place = { platform: process.platform, home: machine.home, project, policy: machine.env.DEBRIEF_POLICY_FOLDER };
  const connection = { agent: agents.claude, place, kit: sampleKit() };
  const projects = { [project]: { disabledMcpServers: ["debrief"] } };
  machine.write(join(machine.home, ".claude.json"), JSON.stringify({ projects }));
  await setConnected(machine.support, connection, true);
  const options = { cwd: project, env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", ANTHROPIC_API_KEY: "dummy" } };
  const { stdout } = await machine.run(join(repositoryRoot, "node_modules/.bin/claude"), ["mcp", "list"], options);
  expect(stdout).toMatch(/debrief.*disabled/i);
  const { obstacles } = inspectConnection(machine.support, connection);
  expect(obstacles).toMatchObject([{ message: expect.stringContaining("/mcp") }]);
});
