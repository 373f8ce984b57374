import * as fs from "node:fs";
import { join } from "node:path";
import { createMachine, runCodex, snapshot } from "@debrief/testing";
import { describe, expect, onTestFinished, test } from "vitest";

async function connected(agent = "claude", options = {}) {
  const machine = createMachine(options);
  onTestFinished(machine.dispose);
  const cwd = machine.repository();
  const at = (name) => join(machine.home, name);
  const edit = (name, change) => {
    const value = JSON.parse(fs.readFileSync(at(name), "utf8"));
    change(value);
    machine.write(at(name), JSON.stringify(value, null, 2));
  };
  async function doctor(args = [], env = {}) {
    const { code, stdout } = await machine.debrief(["doctor", "--json", ...args], { cwd, env });
    const result = JSON.parse(stdout);
    expect(code).toBe(result.problems.length > 0 ? 1 : 0);
    return { ...result, said: result.problems.map(({ message }) => message).join("\n") };
  }
  await machine.json(["connect", "--agent", agent]);
  return { machine, cwd, at, edit, doctor, put: (name, value) => machine.write(at(name), JSON.stringify(value)) };
}

const SETTINGS = ".claude/settings.json";
const stop = (handler, group = {}) => ({ hooks: { Stop: [{ ...group, hooks: [{ type: "command", ...handler }] }] } });

test.each(["claude", "gemini", "cursor"])(
  "the hook of %s is proved in an odd home, and leaves no trace",
  async (agent) => {
    const { machine, doctor } = await connected(agent, { homeName: "Zoë O'Neil $HOME" });
    const traces = () => [machine.home, machine.support, machine.env.TMPDIR].map(snapshot);
    const before = traces();
    const { passed, said } = await doctor();
    expect(said).toBe("");
    expect(passed.join(" ")).toMatch(/asked for the report of a test brief.*server answers/);
    expect(traces()).toEqual(before);
  },
);

describe("what is ours is named and repaired", () => {
  const runtime = ({ edit }, path) =>
    edit(".debrief/state/agents.json", ({ runtimes }) => runtimes.nodes.unshift(path));
  test.each([
    [/is missing .*the Stop hook/, ({ put }) => put(SETTINGS, { model: "opus" })],
    [/has the Stop hook more than once/, ({ edit }) => edit(SETTINGS, ({ hooks }) => hooks.Stop.push(hooks.Stop[0]))],
    [
      /outdated entry for the Stop hook/,
      ({ edit }) =>
        edit(SETTINGS, ({ hooks }) => Object.assign(hooks, stop({ command: "node /old/debrief-hook.cjs" }).hooks)),
    ],
    [
      /wrong file for the memory server/,
      ({ edit }) =>
        edit(SETTINGS, (all) => Object.assign(all, { mcpServers: { debrief: { command: "debrief-server.cjs" } } })),
    ],
    [
      /debrief-hook.cjs is missing.*did not ask for a report/s,
      ({ at }) => fs.rmSync(at(".debrief/bin/debrief-hook.cjs")),
    ],
    [/debrief-server.cjs is outdated.*server does not answer/s, ({ put }) => put(".debrief/bin/debrief-server.cjs", 0)],
    [/removed\/node, is gone/, (it) => runtime(it, it.at("removed/node"))],
    [/is too old or no longer works/, (it) => runtime(it, "/bin/true")],
  ])("%s", async (words, damage) => {
    const it = await connected();
    damage(it);
    expect((await it.doctor()).said).toMatch(words);
    const { said, repaired } = await it.doctor(["--fix"]);
    expect(said).toBe("");
    expect(repaired.join("\n")).toMatch(words);
  });

  test("scripts that are all gone are one problem, and no message names the throwaway folder", async () => {
    const { machine, doctor, at } = await connected();
    fs.rmSync(at(".debrief/bin"), { recursive: true });
    const { problems, said } = await doctor();
    expect(problems).toHaveLength(3);
    expect(said).not.toContain(machine.env.TMPDIR);
  });

  test("a connected repository that was deleted is forgotten, and not made again", async () => {
    const { machine, doctor, at } = await connected();
    const folder = machine.repository("billing");
    await machine.json(["connect", "--scope", "project"], { cwd: folder });
    fs.rmSync(folder, { recursive: true });
    expect((await doctor()).said).toContain("that folder is gone");
    expect((await doctor(["--fix"])).said).toBe("");
    expect(fs.existsSync(folder)).toBe(false);
    expect(fs.readFileSync(at(".claude.json"), "utf8")).not.toContain("billing");
  });
});

describe("what is the user's is named once and left alone", () => {
  const LOCAL = "code/storefront/.claude/settings.local.json";
  const POLICY = "../policy/managed-settings.json";
  test.each([
    [/line 1: The file is not valid JSON: it has a comment.*Claude Code skips it/, SETTINGS, "{ /* mine */ }"],
    [/"model": expected string.*skips the whole file/, LOCAL, { model: 4 }],
    [/"disableAllHooks" switches off every hook. Take that out/, LOCAL, { disableAllHooks: true }],
    [/"allowManagedHooksOnly".*organisation's policy/, POLICY, { allowManagedHooksOnly: true }],
    [/"disableAllHooks".*policy/, "../policy/managed-settings.d/10-hooks.json", { disableAllHooks: true }],
    [/"allowedMcpServers" leaves out/, POLICY, { allowedMcpServers: [{ serverName: "github" }] }],
    [/A deny rule blocks/, LOCAL, { permissions: { deny: ["mcp__debrief"] } }],
    [/storefront\/hooks\/lint.py is missing/, LOCAL, stop({ command: 'python3 "$CLAUDE_PROJECT_DIR"/hooks/lint.py' })],
    [/README.md is not executable/, LOCAL, stop({ command: "./README.md" })],
    [/"stop" is an unknown event.*Write "Stop"/, LOCAL, { hooks: { stop: [] } }],
    [/A matcher on Stop is ignored/, LOCAL, stop({ command: "touch ran" }, { matcher: "Bash" })],
    [/A Stop hook with "if" never runs/, LOCAL, stop({ command: "touch ran", if: "Bash(ls)" })],
    [/A Stop hook is malformed \("command": expected string/, LOCAL, stop({})],
  ])("%s", async (words, file, content) => {
    const { machine, doctor, at } = await connected();
    machine.write(at(file), typeof content === "string" ? content : JSON.stringify(content));
    const before = snapshot(machine.home);
    expect((await doctor(["--fix"])).problems).toEqual([{ message: expect.stringMatching(words), repairable: false }]);
    expect(snapshot(machine.home)).toEqual(before);
  });

  test("hooks that are in order raise no alarm", async () => {
    const { doctor, put } = await connected();
    const commands = [
      "jq -r .cwd >> ~/log/cwd.txt",
      "[ -x ~/a.sh ] && ~/a.sh",
      "~/a.sh || true",
      "$TOOLS/a.sh",
      "uv run ruff check",
      "bash -c 'exit 0'",
      "CI=1 /bin/sh README.md",
    ];
    put(LOCAL, {
      hooks: {
        PreToolUse: [{ matcher: "Edit|Write", hooks: commands.map((command) => ({ type: "command", command })) }],
      },
    });
    expect((await doctor()).said).toBe("");
  });

  test("a team's entries are outdated by what they say, not by where this machine keeps Debrief", async () => {
    const { machine, doctor, at } = await connected();
    const teams = fs.readFileSync(at(SETTINGS), "utf8");
    const env = { DEBRIEF_HOME: at("data/debrief") };
    await machine.json(["connect"], { env });
    machine.write(at(`code/storefront/${SETTINGS}`), teams);
    expect((await doctor([], env)).said).toBe("");
    machine.write(at(`code/storefront/${SETTINGS}`), teams.replace("claude stop", "stop"));
    expect((await doctor([], env)).said).toContain("an outdated entry of Debrief's for Stop.");
  });

  test("a shell profile that prints", async () => {
    const { machine, doctor, at } = await connected("gemini");
    const BASH_ENV = machine.write(at(".profile"), "echo Welcome back\n");
    expect((await doctor([], { BASH_ENV })).said).toMatch(/profile prints "Welcome back".* whenever bash starts/);
  });

  test("Gemini's own switches", async () => {
    const { doctor, edit } = await connected("gemini");
    edit(".gemini/settings.json", (all) =>
      Object.assign(all, { hooksConfig: { disabled: ["Debrief"] }, mcp: { excluded: ["debrief"] } }),
    );
    expect((await doctor()).said).toMatch(/"hooksConfig" switches off.*"mcp" leaves out/s);
  });

  test("a formatter that has moved, and a damaged record", async () => {
    const { machine, doctor, cwd } = await connected();
    await machine.json(["hooks", "enable", "format", "--command", "./tools/format --write"], { cwd });
    const { id } = await machine.json(["brief", "Merge guest carts"], { cwd });
    const [record] = fs.globSync(`memory/**/${id}.md`, { cwd: machine.support });
    machine.write(join(machine.support, record), Buffer.from([0xff, 0xfe]));
    expect((await doctor()).said).toMatch(new RegExp(`tools/format is missing.*${id}.md is left out`, "s"));
  });
});

test.each([
  ["enabled = false", false],
  ['disabled_tools = ["save_outcome"]', false],
  ["enabled_tools = []", false],
  ['enabled_tools = ["save_outcome"]', true],
])("Doctor knows whether the real Codex offers save_outcome with %s", async (line, offered) => {
  const { machine, cwd, at, doctor } = await connected("codex");
  fs.appendFileSync(at(".codex/config.toml"), `${line}\n`);
  const { requests } = await runCodex(machine, cwd, "Hello", [{ text: "Hello." }]);
  expect(requests[0].includes('"name":"save_outcome"')).toBe(offered);
  expect((await doctor()).said.includes("switches off the server")).toBe(!offered);
});

test("an older Claude Code gets no entry that it does not know, until it is updated", async () => {
  const { machine, doctor, at } = await connected();
  const install = (version) =>
    fs.chmodSync(machine.write(at(".local/bin/claude"), `#!/bin/sh\necho ${version}`), 0o755);
  install("2.0.1");
  await machine.json(["hooks", "enable", "audit"]);
  expect(fs.readFileSync(at(SETTINGS), "utf8")).not.toMatch(/InstructionsLoaded|"args"/);
  expect((await doctor()).said).toContain("2.0.1 is too old for the InstructionsLoaded hook");
  install("2.1.100");
  expect((await doctor(["--fix"])).said).toBe("");
  expect(fs.readFileSync(at(SETTINGS), "utf8")).toContain("InstructionsLoaded");
});

test("--test runs one hook on a sample event, and ends all of it at its time limit", async () => {
  const { machine, cwd, put } = await connected();
  put(SETTINGS, stop({ command: "cat; sleep 600 & sleep 600", timeout: 1 }));
  const { name } = (await machine.json(["hooks", "list"])).at(-1);
  const { stdout } = await machine.debrief(["doctor", "--test", name], { cwd });
  expect(stdout).toMatch(/stdout .*"hook_event_name":"Stop".*did not finish in time/s);
});

test("--test gives a hook the variables of its settings", async () => {
  const { machine, cwd, put } = await connected();
  put(SETTINGS, { env: { WHO: "Zoë" }, ...stop({ command: 'echo "Hello $WHO"' }) });
  const { name } = (await machine.json(["hooks", "list"])).at(-1);
  expect((await machine.json(["doctor", "--test", name], { cwd })).stdout).toBe("Hello Zoë\n");
  expect((await machine.debrief(["doctor", "--test", "report"])).stderr).toContain("Debrief's own");
});

test("--log says what the hook decided about a brief, without its words", async () => {
  const { machine, cwd, at } = await connected();
  const { id, prompt } = await machine.json(["brief", "Merge guest carts"], { cwd });
  const { hooks } = JSON.parse(fs.readFileSync(at(SETTINGS), "utf8"));
  for (const event of ["UserPromptSubmit", "Stop"]) {
    const input = JSON.stringify({
      session_id: "0123456789",
      cwd,
      hook_event_name: event,
      prompt,
      permission_mode: "plan",
    });
    await machine.run("sh", ["-c", hooks[event][0].hooks[0].command], { input });
  }
  const { stdout } = await machine.debrief(["doctor", "--log", id]);
  expect(stdout).toMatch(/stop .*plan/i);
  expect(stdout).not.toContain("carts");
  expect((await machine.debrief(["doctor", "--log", stdout.split("  ")[2]])).stdout).toBe(stdout);
  const unseen = await machine.json(["brief", "Add coupons"], { cwd });
  expect((await machine.debrief(["doctor", "--log", unseen.id])).stdout).toContain(`nothing about ${unseen.id}`);
});
