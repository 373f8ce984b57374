import { globSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createMachine, debriefScript, snapshot } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";

// Counts the calls that write or rename a file, but for Debrief's own scripts. The chosen one is left half done.
const SABOTAGE = `
  const fs = require("node:fs");
  let step = 0;
  for (const name of ["writeFileSync", "renameSync", "chmodSync", "rmSync"]) {
    const real = fs[name];
    fs[name] = (path, ...rest) => {
      const counts = !/[\\\\/]bin[\\\\/]/.test(path) && (process.env.FAULT === "kill" || name === "writeFileSync");
      if (!counts || ++step !== Number(process.env.STEP)) return real(path, ...rest);
      if (name === "writeFileSync") real(path, rest[0].slice(0, 20), rest[1]);
      if (process.env.FAULT === "kill") process.kill(process.pid, "SIGKILL");
      throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    };
  }`;

function setUp() {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] };
  machine.write(join(machine.home, ".claude/settings.json"), JSON.stringify({ model: "opus", hooks }, null, 2));
  machine.write(join(machine.home, ".claude.json"), '{"numStartups": 4}');
  const NODE_OPTIONS = `-r ${machine.write(join(machine.root, "sabotage.cjs"), SABOTAGE)}`;

  /** Runs a command once for each of its steps, until it gets through them all. */
  async function atEachStep(FAULT, args, afterwards) {
    for (let step = 1; ; step++) {
      const result = await machine.debrief(args, { env: { NODE_OPTIONS, FAULT, STEP: String(step) } });
      if (result.code === 0) return step - 1;
      // In place of waiting the ten seconds after which a lock counts as abandoned.
      const locks = globSync([".claude.json.lock", ".{claude,debrief}/**/*.lock"], { cwd: machine.home });
      for (const lock of locks) utimesSync(join(machine.home, lock), 0, 0);
      await afterwards(result, `step ${step}`);
    }
  }
  return { machine, atEachStep, files: () => snapshot(machine.home) };
}

test.each([
  ["connect", "disconnect"],
  ["disconnect", "connect"],
])("%s, killed at any step, leaves every file whole, and %s puts all back", async (command, inverse) => {
  const { machine, atEachStep, files } = setUp();
  await machine.json([command]);
  const after = files();
  await machine.json([inverse]);
  const before = files();
  const steps = await atEachStep("kill", [command], async (_, step) => {
    const now = files();
    for (const name of Object.keys({ ...before, ...after }))
      expect([before[name], after[name]], step).toContain(now[name]);
    await machine.json([inverse]);
    expect(files(), step).toEqual(before);
  });
  expect(steps).toBeGreaterThan(10);
});

test("a disk that fills at any step is named, and every file is as it was", async () => {
  const { machine, atEachStep, files } = setUp();
  const before = files();
  const steps = await atEachStep("full", ["connect"], async ({ stderr }, step) => {
    expect(stderr, step).toContain("The disk is full");
    expect(files(), step).toEqual(before);
  });
  expect(steps).toBeGreaterThan(5);
  await machine.json(["disconnect"]);
  expect(files()).toEqual(before);
});

test("a write that the system cuts short at its limit on file size is named, and every file is as it was", async () => {
  const { machine, files } = setUp();
  machine.write(join(machine.home, ".claude/settings.json"), JSON.stringify({ note: "x".repeat(9_000_000) }));
  const before = files();
  const limited = ["-c", 'ulimit -f 8000; exec "$@"', "sh", process.execPath, debriefScript, "connect"];
  expect(await machine.run("sh", limited)).toMatchObject({ code: 1, stderr: expect.stringContaining("larger than") });
  expect(files()).toEqual(before);
});

test.each(["disable", "enable"])("a hook of the user's survives a kill at any step of `hooks %s`", async (verb) => {
  const { machine, atEachStep } = setUp();
  const settings = () => readFileSync(join(machine.home, ".claude/settings.json"), "utf8");
  const before = settings();
  const { name } = (await machine.json(["hooks", "list"])).at(-1);
  const prepare = () => verb === "enable" && machine.json(["hooks", "disable", name]);
  await prepare();
  const steps = await atEachStep("kill", ["hooks", verb, name], async (_, step) => {
    await machine.json(["hooks", "restore"]);
    expect(settings(), step).toBe(before);
    await prepare();
  });
  expect(steps).toBeGreaterThan(4);
});
