// Config as it is after months of use: linked, edited by hand, moved, or outliving Debrief's own records.
import * as fs from "node:fs";
import { join } from "node:path";
import { createMachine, snapshot } from "@debrief/testing";
import { describe, expect, onTestFinished, test } from "vitest";

function setUp() {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const at = (name) => join(machine.home, name);
  const read = (name) => fs.readFileSync(at(name), "utf8");
  const write = (name, text) => machine.write(at(name), text);
  return {
    machine,
    at,
    read,
    write,
    edit: (name, change) => write(name, change(read(name))),
    debrief: (line, cwd) => machine.debrief(line.split(" "), { cwd }),
    loseRecords: () => fs.rmSync(machine.support, { recursive: true }),
  };
}

const SERVER = '"db": {"args": ["--password", "plum\\"tree"], "env": {"PGPASS": "plumtree", "PIN": 73914628}}';

test.each([
  ["cursor", ".cursor/mcp.json", `{"mcpServers": {\n  ${SERVER}\n}}`],
  ["cursor", ".cursor/mcp.json", `{"mcpServers": {${`${SERVER},`.repeat(9)}${SERVER}}}`],
  ["gemini", ".gemini/settings.json", '{\n  // was plumtree: 73914628\n  "a": 1 /* plumtree */\n}'],
  ["codex", ".codex/config.toml", "[mcp_servers.db]\nhttp_headers = { X-Auth = 'plumtree' } # 73914628"],
  ["codex", ".codex/config.toml", '[mcp_servers.db]\nkey = """\nplumtree=\n"""\n'],
])("a diff for %s shows none of the user's values, whatever they look like (%#)", async (agent, file, text) => {
  const { write, debrief } = setUp();
  write(file, text);
  const adding = await debrief(`connect --agent ${agent} --dry-run`);
  await debrief(`connect --agent ${agent}`);
  const removing = await debrief(`disconnect --agent ${agent} --dry-run --json`);
  for (const { stdout } of [adding, removing]) {
    expect(stdout).toContain("debrief-server.cjs");
    expect(stdout).not.toMatch(/plum|tree|73914628/);
  }
});

describe.skipIf(process.platform === "win32")("a linked folder in a repository", () => {
  test("that stays inside it still leaves git nothing to see", async () => {
    const { machine, write, debrief } = setUp();
    const cwd = machine.repository();
    write("code/storefront/.agents/README.md", "Shared by all agents.\n");
    fs.symlinkSync(".agents", join(cwd, ".claude"));
    machine.git(cwd, "add", ".");
    machine.git(cwd, "commit", "-m", "Share one folder");
    expect((await debrief("connect --scope project", cwd)).code).toBe(0);
    expect(machine.git(cwd, "status", "--short")).toBe("");
  });

  test("cannot have files created outside it", async () => {
    const { machine, at, debrief } = setUp();
    const cwd = machine.repository();
    fs.mkdirSync(at("elsewhere"));
    fs.symlinkSync(at("elsewhere"), join(cwd, ".claude"));
    expect((await debrief("connect --scope project", cwd)).stderr).toContain("outside the repository");
    expect(fs.readdirSync(at("elsewhere"))).toEqual([]);
  });

  test("cannot have the user's own connection changed", async () => {
    const { machine, at, read, debrief } = setUp();
    const cwd = machine.repository();
    await debrief("connect --agent gemini");
    const before = read(".gemini/settings.json");
    fs.symlinkSync(at(".gemini"), join(cwd, ".gemini"));
    for (const command of ["connect", "disconnect"]) {
      expect((await debrief(`${command} --agent gemini --scope project`, cwd)).stderr).toContain("every project");
    }
    expect(read(".gemini/settings.json")).toBe(before);
  });
});

describe("without Debrief's records", () => {
  test("uninstall does not call an agent disconnected whose file it cannot read", async () => {
    const { edit, debrief, loseRecords } = setUp();
    await debrief("connect");
    edit(".claude/settings.json", (text) => `// mine\n${text}`);
    loseRecords();
    expect(await debrief("uninstall")).toMatchObject({ code: 1, stderr: expect.stringContaining("has a comment") });
  });

  test("no allow rule stays behind, though the user took one out", async () => {
    const { read, edit, debrief, loseRecords } = setUp();
    await debrief("connect");
    edit(".claude/settings.json", (text) => text.replace('"mcp__debrief__search_briefs",', ""));
    loseRecords();
    await debrief("disconnect");
    expect(read(".claude/settings.json")).not.toContain("debrief");
  });

  test("uninstall finds the repository that it is run in", async () => {
    const { machine, debrief, loseRecords } = setUp();
    const cwd = machine.repository();
    await debrief("connect --scope project", cwd);
    loseRecords();
    await debrief("uninstall", cwd);
    expect(Object.values(snapshot(machine.home)).filter((text) => /debrief-(hook|server)/.test(text))).toEqual([]);
  });

  test("uninstall leaves the entries that a team has committed", async () => {
    const { machine, debrief, loseRecords } = setUp();
    const cwd = machine.repository();
    await debrief("connect --agent gemini --scope project", cwd);
    machine.git(cwd, "add", "--force", ".gemini");
    machine.git(cwd, "commit", "-m", "Connect Debrief");
    loseRecords();
    await debrief("uninstall", cwd);
    expect(machine.git(cwd, "status", "--short")).toBe("");
  });
});

test("Doctor follows a connected repository that was renamed, and its old name leaves git's ignore list", async () => {
  const { machine, at, read, debrief } = setUp();
  const old = machine.repository();
  await debrief("connect --scope project", old);
  fs.renameSync(old, at("code/shop"));
  const { stdout } = await debrief("doctor --fix", at("code/shop"));
  expect(stdout).toContain(`ok        Claude Code in ${at("code/shop")} is connected.`);
  expect(read(".claude.json") + read("code/shop/.git/info/exclude")).not.toContain("storefront");
});

test("disconnect says where the agent is still connected", async () => {
  const { machine, debrief } = setUp();
  const cwd = machine.repository();
  await debrief("connect --scope project", cwd);
  expect((await debrief("disconnect", cwd)).stdout).toContain(`Still connected: Claude Code in ${cwd}.`);
});

test("an outdated server in Codex is updated where it stands, among the user's notes", async () => {
  const { read, edit, debrief } = setUp();
  await debrief("connect --agent codex");
  const mine =
    'startup_timeout_sec = 20.0 # slow disk\n\n[mcp_servers.debrief.tools.get_task]\napproval_mode = "prompt"\n';
  edit(".codex/config.toml", (text) => `${text.replace("args", "# note\nargs")}${mine}[tui]\n`);
  const wanted = read(".codex/config.toml");
  edit(".codex/config.toml", (text) => text.replace(/command = .*/, "command = '/old/launch.sh'"));
  await debrief("connect --agent codex");
  expect(read(".codex/config.toml")).toBe(wanted);
});

test.each([
  ["codex", ".codex/config.toml", "[mcp_servers.debrief]\nenabled = false\n"],
  ["codex", ".codex/config.toml", "[features]\nhooks = false\n"],
  ["gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}'],
  ["gemini", ".gemini/settings.json", '{"mcp": {"excluded": ["debrief"]}}'],
])("Doctor sees that a repository switches off the user's connection of %s: %s %j", async (agent, name, text) => {
  const { machine, debrief } = setUp();
  const cwd = machine.repository();
  const file = machine.write(join(cwd, name), text);
  await debrief(`connect --agent ${agent}`);
  expect((await debrief("doctor", cwd)).stdout).toContain(`problem   ${file}: `);
});

test("Doctor sees that the user's settings switch off a repository's connection of Gemini CLI, unless it overrides them", async () => {
  const { machine, write, edit, debrief } = setUp();
  const cwd = machine.repository();
  const file = write(".gemini/settings.json", '{"hooksConfig": {"enabled": false}}');
  await debrief("connect --agent gemini --scope project", cwd);
  expect((await debrief("doctor", cwd)).stdout).toContain(`problem   ${file}: `);
  edit("code/storefront/.gemini/settings.json", (text) => text.replace("{", '{"hooksConfig": {"enabled": true},'));
  expect((await debrief("doctor", cwd)).code).toBe(0);
});

test("Doctor names an outdated entry of ours in a repository's shared settings, and lets a current one be", async () => {
  const { machine, read, write, edit, debrief } = setUp();
  const cwd = machine.repository();
  await debrief("connect");
  const shared = "code/storefront/.claude/settings.json";
  write(shared, read(".claude/settings.json"));
  expect((await debrief("doctor", cwd)).code).toBe(0);
  edit(shared, (text) => text.replace(/"set -- .* claude stop.*"/, '"node /old/debrief-hook.cjs"'));
  const before = read(shared);
  expect((await debrief("doctor --fix", cwd)).stdout).toMatch(/problem .*storefront.*outdated entry .* Stop/);
  expect(read(shared)).toBe(before);
});

test("restoring parked hooks does not make a deleted repository again, and keeps its hook", async () => {
  const { machine, read, write, debrief } = setUp();
  const cwd = machine.repository();
  const settings = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
  write("code/storefront/.claude/settings.local.json", settings("make lint"));
  write(".claude/settings.json", settings("say done"));
  const hooks = (await machine.json(["hooks", "list"], { cwd })).filter(({ ours }) => !ours);
  for (const { name } of hooks.toReversed()) await debrief(`hooks disable ${name}`, cwd);
  fs.rmSync(cwd, { recursive: true });
  expect((await debrief("hooks restore")).stderr).toContain(`${cwd} is gone`);
  expect(fs.existsSync(cwd)).toBe(false);
  expect(read(".claude/settings.json")).toBe(settings("say done"));
  expect(read(".debrief/state/parked-hooks.json")).toContain("make lint");
});
