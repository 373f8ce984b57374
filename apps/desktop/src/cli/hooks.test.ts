import { chmodSync, linkSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createMachine, snapshot } from "@debrief/testing";
import { describe, expect, onTestFinished, test } from "vitest";

function setUp() {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const cwd = machine.repository();
  const settings = join(machine.home, ".claude/settings.json");
  const text = (file = settings) => readFileSync(file, "utf8");
  return {
    machine,
    cwd,
    settings,
    text,
    hooks: () => JSON.parse(text()).hooks,
    run: (...args) => machine.debrief(args, { cwd }),
    json: (...args) => machine.json(args, { cwd }),
  };
}

describe("Debrief's hooks", () => {
  test("report and context come on with connect, and a hook has an entry only while it is on", async () => {
    const { json, hooks, text } = setUp();
    await json("connect");
    const enabled = (await json("hooks", "list")).filter((hook) => hook.enabled).map(({ name }) => name);
    expect(enabled).toEqual(["report", "context"]);
    const before = text();
    for (const [name, event, ...options] of [
      ["secrets", "PreToolUse", "--mode", "deny"],
      ["format", "PostToolUse"],
      ["audit", "InstructionsLoaded"],
      ["checks", "SubagentStop", "--subagents"],
    ]) {
      await json("hooks", "enable", name, ...options);
      expect(hooks()[event], name).toHaveLength(1);
      await json("hooks", "disable", name);
      expect(text(), name).toBe(before);
    }
    await json("hooks", "disable", "context");
    expect(hooks().SessionStart).toBeUndefined();
  });

  test("a choice made before connecting is kept for it", async () => {
    const { json, run, hooks } = setUp();
    expect((await run("hooks", "enable", "secrets")).stdout).toContain("once you run `debrief connect`");
    await json("connect");
    expect(hooks().PreToolUse[0].matcher).toBe("Bash");
  });

  test("the judge needs a condition, says that it spends tokens, and is found again with no marker key", async () => {
    const { json, run, hooks, text } = setUp();
    await json("connect");
    const before = text();
    expect(await run("hooks", "enable", "judge")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("condition"),
    });
    expect((await run("hooks", "enable", "judge", "--condition", "tests ran")).stdout).toContain("spends tokens");
    await json("hooks", "enable", "judge", "--condition", 'the "docs" are current');
    const judges = hooks().Stop.flatMap((group) => group.hooks.filter(({ type }) => type === "prompt"));
    expect(judges).toEqual([
      { type: "prompt", prompt: expect.stringContaining('the "docs" are current'), timeout: 60 },
    ]);
    await json("hooks", "disable", "judge");
    expect(text()).toBe(before);
  });

  test.each(["agents.json", "hooks.json", "."])("the judge's condition outlives the loss of state/%s", async (lost) => {
    const { machine, json, text } = setUp();
    await json("connect");
    await json("hooks", "enable", "judge", "--condition", "tests ran");
    const before = text();
    rmSync(join(machine.support, "state", lost), { recursive: true });
    await json("doctor", "--fix");
    expect(text()).toBe(before);
    const judge = (await json("hooks", "list")).find(({ name }) => name === "judge");
    expect(judge).toMatchObject({ enabled: true, details: ["condition: tests ran"] });
    await json("disconnect");
    await json("connect");
    await json("hooks", "enable", "judge");
    expect(text()).toContain("The condition: tests ran");
  });

  test("Doctor names a judge that is on with no condition left anywhere", async () => {
    const { machine, json, run } = setUp();
    await json("hooks", "enable", "judge", "--condition", "tests ran");
    rmSync(join(machine.support, "state/agents.json"));
    await json("connect");
    expect((await run("doctor")).stdout).toMatch(/problem +The judge is on, but its condition is lost/);
  });

  test("the hooks of a machine that shares the file stay, until those very hooks are switched off here", async () => {
    const [first, second] = [setUp(), setUp()];
    await first.json("connect");
    await first.json("hooks", "enable", "secrets");
    await first.json("hooks", "enable", "judge", "--condition", "tests ran");
    await second.json("hooks", "enable", "judge", "--condition", "an older wish");
    second.machine.write(second.settings, first.text());
    await second.json("connect");
    await second.json("hooks", "enable", "audit");
    await second.json("hooks", "disable", "audit");
    expect(second.text()).toBe(first.text());
    await second.json("hooks", "disable", "secrets");
    await second.json("hooks", "disable", "judge");
    expect(second.text()).not.toMatch(/PreToolUse|judge/);
  });

  test("switching report on leaves the time that another machine's done checks have", async () => {
    const [first, second] = [setUp(), setUp()];
    await first.json("connect");
    await first.json("hooks", "enable", "checks");
    second.machine.write(second.settings, first.text());
    await second.json("hooks", "enable", "report");
    expect(second.text()).toBe(first.text());
  });

  test("a repository's condition for the judge does not become that of every project", async () => {
    const { machine, cwd, json, text } = setUp();
    await json("connect");
    await json("hooks", "enable", "judge", "--condition", "tests ran");
    const local = machine.write(join(cwd, ".claude/settings.local.json"), text().replace("tests ran", "it is funny"));
    await json("hooks", "disable", "judge");
    await json("connect", "--scope", "project");
    await json("hooks", "disable", "judge");
    expect(text(local)).not.toContain("judge");
    await json("hooks", "enable", "judge");
    expect(text()).toContain("The condition: tests ran");
  });

  test.each(["report", "context"])("a refused switch of %s keeps the entries of the agents before it", async (name) => {
    const { json, run, machine, settings, text } = setUp();
    await json("connect");
    await json("connect", "--agent", "gemini");
    const shared = text();
    if (name === "context") {
      // Off here, and on in a machine that shares the files.
      const gemini = join(machine.home, ".gemini/settings.json");
      const sharedWithGemini = text(gemini);
      await json("hooks", "disable", name);
      machine.write(settings, shared);
      machine.write(gemini, sharedWithGemini);
    }
    linkSync(join(machine.home, ".gemini/settings.json"), join(machine.home, "in-dotfiles.json"));
    expect((await run("hooks", "disable", name)).stderr).toMatch(/hard link.*No file was changed/);
    expect(text()).toBe(shared);
  });

  test("a switch that one agent refuses changes no agent", async () => {
    const { json, run, machine } = setUp();
    await json("connect");
    await json("connect", "--agent", "gemini");
    chmodSync(join(machine.home, ".gemini/settings.json"), 0o400);
    const before = snapshot(machine.home);
    expect((await run("hooks", "disable", "context")).stderr).toContain("read-only");
    expect(snapshot(machine.home)).toEqual(before);
    expect(await json("hooks", "list")).toContainEqual(expect.objectContaining({ name: "context", enabled: true }));
  });

  test.each([
    ["biome.json", "{}", "biome format --write"],
    [".prettierrc", "{}", "prettier --write"],
    ["pyproject.toml", "[tool.ruff.format]\n", "ruff format"],
    ["go.mod", "module shop\n", "gofmt -w"],
    ["Cargo.toml", '[package]\nedition = "2018"\n', "rustfmt --edition 2018"],
  ])("%s suggests a formatter, which is set only once confirmed", async (file, content, command) => {
    const { json, run, machine, cwd } = setUp();
    machine.write(join(cwd, file), content);
    const formatters = async () => (await json("hooks", "list")).find(({ name }) => name === "format").details;
    expect((await run("hooks", "enable", "format")).stdout).toContain(command);
    expect(await formatters()).toEqual([]);
    await json("hooks", "enable", "format", "--yes");
    await json("hooks", "enable", "format", "--yes");
    expect(await formatters()).toEqual([expect.stringContaining(command)]);
    await json("hooks", "disable", "format", "--here");
    expect(await formatters()).toEqual([]);
  });
});

test("done checks belong to one repository and its worktrees, and a bad one is refused", async () => {
  const { json, run, machine, cwd } = setUp();
  expect((await run("checks", "add", "--run", "npm test", "--when", "api/**")).stdout).toContain("hooks enable checks");
  await json("checks", "add", "--changed", "NOTES.md");
  await json("checks", "add", "--changed", "NOTES.md", "--every-turn");
  const expected = [
    { number: 1, run: "npm test", when: "api/**" },
    { number: 2, changed: "NOTES.md", everyTurn: true },
  ];
  const worktree = join(machine.root, "second");
  machine.git(cwd, "worktree", "add", "-q", worktree);
  expect(await json("checks", "list", "--project", worktree)).toEqual(expected);
  expect(await json("checks", "list", "--project", machine.repository("billing"))).toEqual([]);

  for (const [cause, ...args] of [
    ["--changed GLOB or --run", "add"],
    ["cannot be empty", "add", "--run", " "],
    ["inside the project", "add", "--changed", "../NOTES.md"],
    ["from 1 to 900", "add", "--run", "make", "--seconds", "soon"],
    ["Name a check", "remove", "7"],
    ["Name a check", "remove"],
  ]) {
    expect(await run("checks", ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  await json("checks", "remove", "npm test");
  expect(await json("checks", "remove", "1")).toEqual([]);
});

describe("the user's other hooks", () => {
  const theirs = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }, null, 2);

  test("are listed from user, project and local settings, and a disconnect offers to restore a parked one", async () => {
    const { json, run, machine, cwd, settings, text } = setUp();
    machine.write(settings, theirs("~/bin/notify.sh"));
    machine.write(join(cwd, ".claude/settings.json"), theirs("make lint"));
    machine.write(join(cwd, ".claude/settings.local.json"), theirs("say done"));
    const before = text();
    await json("connect");
    const others = (await json("hooks", "list")).filter(({ ours }) => !ours);
    expect(others.map(({ about }) => about.split(",")[0])).toEqual(["notify.sh", "make lint", "say done"]);
    expect(others[0].details).toContain(`${machine.home}/bin/notify.sh is missing.`);

    await json("hooks", "disable", others[0].name);
    expect(text()).not.toContain("notify.sh");
    expect((await run("disconnect")).stdout).toContain("Still parked: notify.sh");
    await json("hooks", "restore");
    expect(text()).toBe(before);
  });

  test("in a file that git tracks are changed only after saying so", async () => {
    const { json, run, machine, cwd, text } = setUp();
    const shared = machine.write(join(cwd, ".claude/settings.json"), theirs("make lint"));
    machine.git(cwd, "add", ".");
    const { name } = (await json("hooks", "list")).at(-1);
    expect((await run("hooks", "disable", name)).stderr).toContain(`Git tracks ${shared}`);
    expect(text(shared)).toBe(theirs("make lint"));
    await json("hooks", "disable", name, "--yes");
    expect(text(shared)).not.toContain("make lint");
    await json("hooks", "enable", name, "--yes");
    expect(text(shared)).toBe(theirs("make lint"));
  });
});
