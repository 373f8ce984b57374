import * as fs from "node:fs";
import { join } from "node:path";
import { createMachine, sampleKit, snapshot } from "@debrief/testing";
import { lock } from "proper-lockfile";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { agents, diffOf, inspectConnection, previewConnection, setConnected } from "./index.ts";

function setUp(agent = "claude", place = {}) {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const state = join(machine.support, "state");
  const connection = (kit = sampleKit(), more = {}) => ({
    agent: agents[agent],
    place: { platform: process.platform, home: machine.home, ...place, ...more },
    kit,
  });
  const at = (name) => join(machine.home, name);
  const read = (name) => fs.readFileSync(at(name), "utf8");
  return {
    machine,
    state,
    connection,
    at,
    read,
    json: (name) => JSON.parse(read(name).replace("\uFEFF", "")),
    write: (name, content) =>
      machine.write(
        at(name),
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      ),
    connect: (...args) => setConnected(state, connection(...args), true),
    disconnect: (...args) => setConnected(state, connection(...args), false),
    inspect: (...args) => inspectConnection(state, connection(...args)),
    files: () => snapshot(machine.home),
  };
}

const SETTINGS = ".claude/settings.json";
const VSCODE = join(agents.vscode.folder({ platform: process.platform, home: "." }), "mcp.json");
const ours = sampleKit().hooks[0].handler;
const theirs = (command) => ({ type: "command", command });
const USER = {
  model: "opus",
  permissions: { allow: ["Bash(ls)"] },
  hooks: { Stop: [{ hooks: [theirs("say done")] }] },
};

describe("connect, then disconnect", () => {
  test.each([
    ["no folder", undefined],
    ["an empty file", ""],
    ["only whitespace", " \r\n"],
    ["only a byte-order mark", "\uFEFF"],
    ["an empty object", "{}"],
    ["an empty object on two lines", "{\n}\n"],
    ["empty containers", '{ "hooks": { "Stop": [ ] }, "permissions": {\n  "allow": [\n\n  ]\n} }'],
    ["one line", JSON.stringify(USER)],
    ["tabs, CRLF and a byte-order mark", `\uFEFF${JSON.stringify(USER, null, "\t").replaceAll("\n", "\r\n")}\r\n`],
    ["four spaces and no final newline", JSON.stringify(USER, null, 4)],
    [
      "numbers and escapes that JSON.stringify would respell",
      '{"a": 1.0, "b": 12345678901234567890, "c": "\\u00e9\\/"}',
    ],
    ["one of our allow rules, written by the user", '{"permissions": {"allow": ["mcp__debrief__save_outcome"]}}'],
    ["all of our allow rules, written by the user", JSON.stringify({ permissions: { allow: sampleKit().allowRules } })],
  ])("gives back the same bytes with %s", async (_, text) => {
    const { write, json, files, connect, disconnect, inspect } = setUp();
    if (text !== undefined) write(SETTINGS, text);
    const before = files();
    expect(inspect().state).toBe("off");
    await connect();
    await connect(sampleKit("/moved"));
    await connect();
    expect(json(SETTINGS).hooks.Stop.at(-1)).toEqual({ hooks: [ours] });
    expect(json(SETTINGS).permissions.allow.filter((rule) => rule.startsWith("mcp__"))).toHaveLength(1);
    expect(json(".claude.json").mcpServers.debrief.command).toBe("/opt/debrief/launch.sh");
    expect(inspect().state).toBe("on");
    await disconnect();
    expect(files()).toEqual(before);
    expect(inspect().state).toBe("off");
  });

  test.each([2, 4, "\t"])("writes in the file's own style, with indent %j", async (indent) => {
    const { write, read, json, connect } = setUp();
    const styled = (value) => `\uFEFF${JSON.stringify(value, null, indent).replaceAll("\n", "\r\n")}`;
    write(SETTINGS, styled(USER));
    await connect();
    expect(read(SETTINGS)).toBe(styled(json(SETTINGS)));
  });

  test("keeps what was written in between, even inside our group", async () => {
    const { write, json, connect, disconnect } = setUp();
    await connect();
    const settings = json(SETTINGS);
    settings.hooks.Stop[0].hooks = [theirs("first"), ours, theirs("last")];
    settings.permissions.allow.push("Bash(ls)");
    write(SETTINGS, { ...settings, theme: "dark" });
    write(".claude.json", { ...json(".claude.json"), numStartups: 3 });
    await disconnect();
    expect(json(SETTINGS)).toEqual({
      hooks: { Stop: [{ hooks: [theirs("first"), theirs("last")] }] },
      permissions: { allow: ["Bash(ls)"] },
      theme: "dark",
    });
    expect(json(".claude.json")).toEqual({ numStartups: 3 });
  });

  test("leaves alone a hook whose script only has a similar name, and a command of the user's own", async () => {
    const { write, files, read, connect, disconnect } = setUp();
    write(SETTINGS, { hooks: { Stop: [{ hooks: [theirs("my-debrief-hook.cjs"), theirs("debrief-hook.cjs.bak")] }] } });
    write(".claude/commands/brief.md", "Mine.");
    const before = files();
    await connect();
    expect(read(".claude/commands/brief.md")).toBe("Mine.");
    await disconnect();
    expect(files()).toEqual(before);
  });

  test("updates a command file of ours, but keeps one that the user has edited", async () => {
    const { write, read, connect, disconnect } = setUp();
    await connect();
    await connect({ ...sampleKit(), commands: [{ file: "brief.md", text: "Newer." }] });
    expect(read(".claude/commands/brief.md")).toBe("Newer.");
    write(".claude/commands/brief.md", "Newer. And mine.");
    await disconnect();
    expect(read(".claude/commands/brief.md")).toBe("Newer. And mine.");
  });

  test("uses both files inside a relocated config folder", async () => {
    const { at, files, connect, disconnect } = setUp();
    await connect(sampleKit(), { relocated: at("work/claude") });
    expect(
      Object.keys(files())
        .filter((name) => name.endsWith(".json"))
        .sort(),
    ).toEqual([join("work/claude/.claude.json"), join("work/claude/settings.json")]);
    await disconnect(sampleKit(), { relocated: at("work/claude") });
    expect(files()).toEqual({});
  });
});

describe("our entries", () => {
  test("are one per event after stale, doubled and exec-form ones", async () => {
    const { write, json, connect, inspect } = setUp();
    const stale = { type: "command", command: "node", args: ["C:\\old\\debrief-hook.cjs"] };
    const Stop = [{ hooks: [theirs("a"), stale, theirs("b")] }, { hooks: [stale] }];
    write(SETTINGS, { hooks: { Stop, Notification: [{ hooks: [stale] }] } });
    expect(inspect().findings.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["outdated", "doubled", "unwanted"]),
    );
    await connect();
    expect(json(SETTINGS).hooks).toEqual({
      Stop: [{ hooks: [theirs("a"), ours, theirs("b")] }],
      UserPromptSubmit: [{ hooks: [ours] }],
    });
  });

  test("are moved out of a file where the agent would not read them", async () => {
    const { write, json, connect, inspect } = setUp();
    await connect();
    write(SETTINGS, { ...json(SETTINGS), mcpServers: json(".claude.json").mcpServers });
    expect(inspect().findings).toMatchObject([{ what: "the memory server", misplaced: true }]);
    await connect();
    expect(json(SETTINGS)).not.toHaveProperty("mcpServers");
  });

  test("are seen to have vanished when another tool overwrote the file, whose contents are then the user's", async () => {
    const { write, read, connect, disconnect, inspect } = setUp();
    await connect();
    write(SETTINGS, '{"hooks": {}}');
    expect(inspect()).toMatchObject({ state: "broken", known: true });
    await connect();
    await disconnect();
    expect(read(SETTINGS)).toBe('{"hooks": {}}');
  });

  test("change no byte of a file shared with a machine that has more hooks on, and can be removed from either", async () => {
    const [first, second] = [setUp(), setUp()];
    const more = sampleKit(undefined, ["UserPromptSubmit", "Stop", "PreToolUse"]);
    first.write(SETTINGS, USER);
    await first.connect(more);
    second.write(SETTINGS, first.read(SETTINGS));
    await second.connect({ ...sampleKit(), spareHooks: more.hooks });
    expect(second.read(SETTINGS)).toBe(first.read(SETTINGS));
    await second.disconnect();
    expect(second.json(SETTINGS)).toEqual(USER);
  });

  test("can be removed after the ledger was damaged", async () => {
    const { write, json, connect, disconnect } = setUp();
    write(SETTINGS, USER);
    await connect();
    write(".debrief/state/connections.json", "{");
    await disconnect();
    expect(json(SETTINGS)).toEqual(USER);
  });
});

describe("a refusal names the file, the line and the cause, and no file changes", () => {
  test.each([
    [SETTINGS, '{\n  // mine\n  "a": 1\n}', /settings.json, line 2: .*comment/],
    [SETTINGS, "// none yet\n", /line 1: .*comment/],
    [SETTINGS, '{\n  "a": 1,\n}', /line 2: .*trailing comma/],
    [SETTINGS, '{\n  "a": [1,\n  2,\n\n  ]\n}', /line 3: .*trailing comma/],
    [SETTINGS, '{\n  "a": {\n    "b": 1', /line 3: .*truncated/],
    [SETTINGS, '{\n  "a": "unfini', /line 2: .*truncated/],
    [SETTINGS, '{\n  "a": 1\n  "b": 2\n}', /line 3: .*comma expected/],
    [SETTINGS, '{\n  "a": 1,\n  "hooks": []\n}', /line 3: "hooks" must be an object/],
    [SETTINGS, '{"hooks": {\n"Stop": {}}}', /line 2: "hooks.Stop" must be a list/],
    [SETTINGS, '{"permissions": null}', /line 1: "permissions" must be an object/],
    [SETTINGS, "{\n  “a”: 1\n}", /line 2: .*unexpected character, “ \(U\+201C\)/],
    [SETTINGS, '{\n\u00a0"a": 1\n}', /line 2: .*unexpected .*U\+00A0/],
    [SETTINGS, '{\n<<<<<<< HEAD\n"a": 1\n}', /line 2: .*merge conflict/],
    [SETTINGS, '{"key": hunter2}', /line 1: .*a word without quotes. Fix/],
    [SETTINGS, "[]", /line 1: .*one JSON object/],
    [SETTINGS, Buffer.from('{"a": "é"}', "latin1"), /not UTF-8/],
    [".claude.json", '{"mcpServers": {\n"debrief": {"command": "other"}}}', /line 2: Another MCP server/],
    [".claude.json", "{", /\.claude\.json, line 1: .*truncated/],
  ])("%s: %j", async (name, text, message) => {
    const { write, files, connect, inspect } = setUp();
    write(name, text);
    const before = files();
    await expect(connect()).rejects.toThrow(message);
    expect(inspect().refusal.message).toMatch(message);
    expect(files()).toEqual(before);
  });

  test.each([
    ["is read-only", (path) => fs.chmodSync(path, 0o444)],
    ["has a hard link", (path) => fs.linkSync(path, `${path}.in-dotfiles`)],
  ])("a file that %s, which a preview foresees", async (cause, protect) => {
    const { state, connection, write, files, connect } = setUp();
    protect(write(SETTINGS, USER));
    const before = files();
    expect(() => previewConnection(state, connection(), true)).toThrow(`settings.json: The file ${cause}`);
    await expect(connect()).rejects.toThrow(`settings.json: The file ${cause}`);
    expect(files()).toEqual(before);
  });

  test("a file over the size limit", async () => {
    const { write, connect } = setUp();
    fs.truncateSync(write(".claude.json", "{}"), 100 * 1024 * 1024 + 1);
    await expect(connect()).rejects.toThrow(/limit of 100 MB/);
  });
});

describe.skipIf(process.platform === "win32")("links and modes", () => {
  test("a link into a dotfiles repository stays a link, and its target keeps its mode", async () => {
    const { at, write, json, files, connect, disconnect } = setUp();
    fs.chmodSync(write("dotfiles/claude.json", USER), 0o640);
    fs.mkdirSync(at(".claude"));
    fs.symlinkSync("../dotfiles/claude.json", at(SETTINGS));
    fs.symlinkSync("dotfiles/not-yet.json", at(".claude.json"));
    const before = files();
    await connect();
    expect(files()[SETTINGS]).toBe("link to ../dotfiles/claude.json");
    expect(json("dotfiles/claude.json").hooks.Stop).toHaveLength(2);
    expect(json("dotfiles/not-yet.json")).toHaveProperty("mcpServers.debrief");
    expect(fs.statSync(at(SETTINGS)).mode & 0o777).toBe(0o640);
    await disconnect();
    expect(files()).toEqual(before);
  });

  test("a hard link is no obstacle in a file that needs no change, and a disconnect does not cut it", async () => {
    const { at, files, connect, disconnect } = setUp();
    await connect();
    fs.linkSync(at(SETTINGS), at("in-dotfiles.json"));
    const before = files();
    expect(await connect()).toEqual([]);
    await expect(disconnect()).rejects.toThrow("has a hard link");
    expect(files()).toEqual(before);
  });

  test("one backup of each file is kept, which only its owner can read", async () => {
    const { state, write, read, connect, disconnect } = setUp();
    write(SETTINGS, USER);
    await connect();
    await disconnect();
    const before = read(SETTINGS);
    await connect();
    await connect();
    const backups = fs.readdirSync(join(state, "backups")).filter((name) => name.endsWith("settings.json"));
    expect(backups).toHaveLength(1);
    expect(fs.readFileSync(join(state, "backups", backups[0]), "utf8")).toBe(before);
    expect(fs.statSync(join(state, "backups", backups[0])).mode & 0o777).toBe(0o600);
  });
});

test("a write that the agent makes under its lock while we wait is not lost", async () => {
  const { write, read, json, connect } = setUp();
  const release = await lock(write(".claude.json", { numStartups: 1 }));
  const connecting = connect();
  await vi.waitFor(() => expect(read(".debrief/state/connections.json")).toContain("unfinished"), 8000);
  expect(json(".claude.json")).toEqual({ numStartups: 1 });
  write(".claude.json", { numStartups: 2 });
  await release();
  await connecting;
  expect(json(".claude.json")).toMatchObject({ numStartups: 2, mcpServers: { debrief: {} } });
});

test("a file that is only searched for misplaced entries need not be readable", async () => {
  const { write, files, connect, disconnect, inspect } = setUp();
  write(".claude/settings.local.json", Buffer.from('\uFEFF{"model": "opus"}', "utf16le"));
  const before = files();
  await connect();
  expect(inspect().state).toBe("on");
  await disconnect();
  expect(files()).toEqual(before);
});

test("a large file keeps every character, and is read again once it has changed", async () => {
  const { write, read, json, connect, disconnect, inspect } = setUp();
  const history = "😀é😀a".repeat(300_000);
  write(".claude.json", { history });
  await connect();
  expect(inspect().state).toBe("on");
  expect(json(".claude.json").history === history).toBe(true);
  write(".claude.json", { history, later: true });
  const before = read(".claude.json");
  expect(inspect().state).toBe("broken");
  await connect();
  await disconnect();
  expect(read(".claude.json") === before).toBe(true);
});

test("connects that run at once leave one entry per event", async () => {
  const { json, files, connect, disconnect } = setUp();
  await Promise.all(["/a", "/b", "/c"].map((folder) => connect(sampleKit(folder))));
  expect(json(SETTINGS).hooks.Stop).toHaveLength(1);
  await disconnect();
  expect(files()).toEqual({});
});

test("a preview writes nothing, and shows only the changed part of a long line", () => {
  const { state, connection, write, files } = setUp();
  write(".claude.json", JSON.stringify({ history: Array(2000).fill("private"), last: 1 }));
  const before = files();
  const diff = previewConnection(state, connection(), true).map(diffOf).join("\n");
  expect(diff).toContain('"last":1,"mcpServers":{"debrief"');
  expect(diff).toContain('+    "Stop": [');
  expect(diff.length).toBeLessThan(2000);
  expect(files()).toEqual(before);
  expect(fs.existsSync(state)).toBe(false);
});

test("a diff copes with a neighbouring value that has millions of escapes", () => {
  const before = JSON.stringify({ pasted: 'a\n"'.repeat(8_000_000) });
  expect(diffOf({ path: "a.json", before, after: `${before.slice(0, -1)},"b":"c"}` })).toContain(
    '+{"pasted":…,"b":"c"}',
  );
});

describe("one repository", () => {
  test.each(Object.keys(agents))("%s is connected without anything for git to see", async (agent) => {
    const { machine, files, connect, disconnect, inspect } = setUp(agent);
    const project = machine.repository();
    machine.git(project, "status");
    const outsideGit = () => Object.entries(files()).filter(([name]) => !name.endsWith("index"));
    const before = outsideGit();
    await connect(sampleKit(), { project });
    expect(machine.git(project, "status", "--porcelain")).toBe("");
    expect([inspect(sampleKit(), { project }).state, inspect().state]).toEqual(["on", "off"]);
    await disconnect(sampleKit(), { project });
    expect(outsideGit()).toEqual(before);
  });

  test("a tracked file is refused a path of this machine, and given a portable one where the agent has that", async () => {
    const [codex, vscode] = [setUp("codex"), setUp("vscode")];
    const [refused, accepted] = [codex, vscode].map(({ machine, connect }) => {
      const project = machine.repository();
      machine.write(join(project, ".codex/config.toml"), 'model = "o"\n');
      machine.write(join(project, ".vscode/mcp.json"), "{}");
      machine.git(project, "add", ".");
      return () => connect(sampleKit(machine.support), { project });
    });
    await expect(refused()).rejects.toThrow(/config.toml: Git tracks this file/);
    await accepted();
    expect(vscode.json("code/storefront/.vscode/mcp.json").servers.debrief.command).toMatch(
      /^\$\{userHome\}.\.debrief/,
    );
  });

  test("a link in the repository cannot have a file created outside it", async () => {
    const { machine, at, connect } = setUp();
    const project = machine.repository();
    fs.mkdirSync(join(project, ".claude"));
    fs.symlinkSync(at("notes.txt"), join(project, ".claude/settings.local.json"));
    await expect(connect(sampleKit(), { project })).rejects.toThrow("outside the repository");
    expect(fs.existsSync(at("notes.txt"))).toBe(false);
  });

  test("two repositories and the user share a file, and leave it as it was in any order", async () => {
    const { machine, at, connect, disconnect } = setUp();
    const places = [{ project: machine.repository("a") }, {}, { project: machine.repository("b") }];
    for (const place of places) await connect(sampleKit(), place);
    for (const place of places) await disconnect(sampleKit(), place);
    expect(fs.existsSync(at(".claude.json"))).toBe(false);
  });
});

describe("the other agents", () => {
  test.each([
    ["codex", ".codex/config.toml", '# Mine\nmodel = "o" # best\n\n[mcp_servers.docs]\ncommand = "docs"\n# end\n'],
    ["codex", ".codex/config.toml", '\uFEFFmodel = "o"\r\nbig = 9007199254740993\r\nday = 2027-01-02'],
    ["codex", ".codex/config.toml", 'mcp_servers.docs.command = "docs"\nnote = """\n[mcp_servers.debrief]\n"""\n'],
    ["codex", ".codex/config.toml", "\n"],
    ["codex", ".codex/config.toml", "a = 1\r\nb = 2\n"],
    ["codex", ".codex/config.toml", "a = 1\nb = 2\r\n"],
    ["gemini", ".gemini/settings.json", '// Mine\n{\n  /* a */ "theme": "x" // last\n  // below\n}\n'],
    ["gemini", ".gemini/settings.json", '{\n  "hooks": {\n    // none yet\n  },\n  "mcpServers": { /* none */ }\n}'],
    ["gemini", ".gemini/settings.json", '{ "url": "http://x" // why\n}'],
    ["cursor", ".cursor/hooks.json", '{"version": 1, "hooks": {"Stop": [{"command": "mine"}]}}'],
    ["cursor", ".cursor/mcp.json", "{}"],
    ["vscode", VSCODE, '{\n\t"servers": {\n\t\t"a": { "args": ["x,]",], }, // mine\n\t},\n}\n'],
    ["vscode", VSCODE, '{ "inputs": [], }'],
    ["vscode", VSCODE, "// none yet"],
    ["vscode", VSCODE, '\uFEFF// {\r\n//   "servers": {}\r\n// }\r\n'],
    ["cursor", ".cursor/mcp.json", "/* none\n yet */\n\n"],
    ["cursor", ".cursor/hooks.json", "// none yet\n"],
    ["gemini", ".gemini/settings.json", "// none yet\n"],
    ["vscode", VSCODE, '{\n  "servers": { "a": {} /* a */ , },\n}'],
  ])("%s keeps the comments and layout of %s: %j", async (agent, name, text) => {
    const { write, read, files, connect, disconnect, inspect } = setUp(agent);
    write(name, text);
    const before = files();
    await connect();
    await connect(sampleKit("/moved"));
    expect(read(name)).toContain("/moved");
    for (const comment of text.match(/(#|\/\/ |\/\*).*?(\*\/|$)/gm) ?? []) expect(read(name)).toContain(comment);
    expect(inspect(sampleKit("/moved")).state).toBe("on");
    await disconnect();
    expect(files()).toEqual(before);
  });

  test("a file of comments alone gets indented entries, and keeps a comment that is changed meanwhile", async () => {
    const { write, read, connect, disconnect } = setUp("vscode");
    write(VSCODE, '// { "servers": {} }\n');
    await connect();
    expect(read(VSCODE)).toContain('\n{\n  "servers": {\n    "debrief": {\n');
    write(VSCODE, `// Mine\n${read(VSCODE)}`);
    await disconnect();
    expect(read(VSCODE)).toBe('// Mine\n// { "servers": {} }\n');
  });

  test("what Codex writes after our table stays, and what it writes under it goes with it", async () => {
    const { write, read, connect, disconnect } = setUp("codex");
    write(".codex/config.toml", 'model = "o"\n');
    await connect();
    const trust = '\n# trusted\n[hooks.state."x:stop:0:0"]\ntrusted_hash = "sha256:1"\n';
    write(".codex/config.toml", `${read(".codex/config.toml")}\n[mcp_servers.debrief.tools.a]\nb = 1\n${trust}`);
    await connect(sampleKit("/moved"));
    expect(read(".codex/config.toml")).toContain("[mcp_servers.debrief.tools.a]\nb = 1");
    await disconnect();
    expect(read(".codex/config.toml")).toBe(`model = "o"\n${trust}`);
  });

  test.each([
    ['model = "o"\nbroken', /config.toml, line 2: .*not valid TOML/],
    ['mcp_servers = { docs = { command = "d" } }', /written inline/],
    ['[mcp_servers.debrief]\ncommand = "other"', /Another MCP server/],
  ])("Codex's %j is refused", async (text, message) => {
    const { write, files, connect } = setUp("codex");
    write(".codex/config.toml", text);
    const before = files();
    await expect(connect()).rejects.toThrow(message);
    expect(files()).toEqual(before);
  });

  test("Cursor's hooks are flat, under the version that it demands", async () => {
    const { json, connect } = setUp("cursor");
    await connect(sampleKit(undefined, ["stop"]));
    expect(json(".cursor/hooks.json")).toEqual({ version: 1, hooks: { stop: [ours] } });
  });

  test.each([
    ["claude", "win32", "C:\\Users\\A B", "C:\\Users\\A B\\.claude\\settings.json"],
    ["codex", "win32", "C:\\Users\\A B", "C:\\Users\\A B\\.codex\\hooks.json"],
    ["gemini", "darwin", "/Users/zoë", "/Users/zoë/.gemini/settings.json"],
    ["vscode", "darwin", "/Users/zoë", "/Users/zoë/Library/Application Support/Code/User/mcp.json"],
    ["vscode", "win32", "C:\\Users\\A", "C:\\Users\\A\\AppData\\Roaming\\Code\\User\\mcp.json"],
    ["vscode", "linux", "/home/a", "/home/a/.config/Code/User/mcp.json"],
  ])("%s on %s has its files in the right place", (agent, platform, home, path) => {
    expect(agents[agent].files({ platform, home }, sampleKit()).at(-1).path).toBe(path);
  });
});
