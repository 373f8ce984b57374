import { once } from "node:events";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createMachine, lacks } from "@debrief/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { entryCommand, launcherFiles, serverCommand } from "./index.ts";

const BRIEF = "Report back on Debrief brief b-270102-k3x9q2m7f";
const event = (prompt, session = "s-1") => JSON.stringify({ session_id: session, cwd: "/", prompt });

// Stands where the hook would, and prints what it was given.
const ECHO = `const { readFileSync } = require("node:fs");
const text = process.argv.includes("--rest-on-3") ? Buffer.concat([readFileSync(0), readFileSync(3)]) : "";
console.log(JSON.stringify({ home: process.env.DEBRIEF_HOME, text: String(text) }));`;

function install({ homeName, elsewhere, runtimes = [process.execPath], script = ECHO } = {}) {
  const machine = createMachine({ homeName });
  onTestFinished(machine.dispose);
  const home = elsewhere ? join(machine.root, elsewhere) : machine.support;
  const place = { platform: process.platform, userHome: machine.home, home };
  for (const { name, content, mode } of launcherFiles(place.platform, runtimes)) {
    chmodSync(machine.write(join(home, "bin", name), content), mode);
  }
  for (const name of ["debrief-hook.cjs", "debrief-server.cjs"]) machine.write(join(home, "bin", name), script);
  const run = (moment, input, { shell = "/bin/sh", agent = "claude" } = {}) =>
    machine.run(shell, ["-c", entryCommand(place, agent, moment)], { input });
  return { machine, place, home, run };
}

const SILENT = { code: 0, stdout: "", stderr: "" };

describe.skipIf(process.platform === "win32")("the launcher", () => {
  test("starts no runtime for an ordinary turn, also while another session has a brief open", async () => {
    const { machine, home, run } = install();
    machine.write(join(home, "state/turns/s-2.json"), "{}");
    for (const moment of ["prompt", "stop", "end"]) {
      expect(await run(moment, event(`Ask "session_id": "s-2" ${"é".repeat(9000)}`))).toEqual(SILENT);
      expect((await run(moment, event("hello", "s-2"))).stdout).not.toBe("");
    }
  });

  test.each([
    ["a brief", event(BRIEF)],
    ["a brief after two byte-order marks", `\ufeff\ufeff${event(BRIEF)}`],
    ["a brief at the end of a long paste", event(`${"合計 $(x) `y` %s \\ ".repeat(50_000)}${BRIEF}`)],
    ["/brief", event("/brief fix it")],
    ["/debrief", event("/debrief")],
    ["a session id that is no file name", event("hello", "../s")],
  ])("hands %s to the hook, byte for byte", async (_, input) => {
    const { stdout } = await install().run("prompt", input);
    expect(JSON.parse(stdout).text === input).toBe(true);
  });

  test("takes no answer for the name of a field", async () => {
    const { machine, home, run } = install();
    machine.write(join(home, "state/turns/s-1.json"), "{}");
    const input = JSON.stringify({ session_id: "s-1", prompt: "conversation_id", session_title: "Carts" });
    expect((await run("prompt", input)).stdout).not.toBe("");
  });

  test("goes by the edited file for a formatter, wherever the agent stands", async () => {
    const { machine, home, run } = install();
    const folder = machine.repository();
    machine.write(join(home, "state/format.folders"), `${folder}\n`);
    const edit = (cwd, place) => run("edit", JSON.stringify({ cwd, tool_input: { file_path: join(place, "a.ts") } }));
    expect((await edit(machine.home, folder)).stdout).not.toBe("");
    expect(await edit(folder, machine.home)).toEqual(SILENT);
  });

  for (const shell of ["/bin/sh", "/bin/bash", "/bin/zsh"]) {
    test.skipIf(lacks(shell, existsSync(shell)))(`works from ${shell} in odd folders`, async () => {
      for (const options of [{ homeName: "Zoë O'Neil $HOME `x` *" }, { elsewhere: `it's "$HOME" \\ é/bin/x` }]) {
        const { home, run } = install(options);
        for (const agent of ["claude", "gemini"]) {
          expect(JSON.parse((await run("prompt", event(BRIEF), { shell, agent })).stdout).home).toBe(home);
        }
      }
    });
  }

  test("works where sh is bash", async () => {
    const { machine, home } = install();
    const args = ["--posix", join(home, "bin/launch.sh"), "debrief-hook.cjs", "claude", "prompt"];
    expect(await machine.run("/bin/bash", args, { input: event("hello") })).toEqual(SILENT);
    const input = event(`${"合".repeat(50_000)}${BRIEF}`);
    expect(JSON.parse((await machine.run("/bin/bash", args, { input })).stdout).text === input).toBe(true);
  });

  test("does not take a brace at the end of what it read for the end of the event", async () => {
    const { machine, home } = install();
    const args = ["--posix", join(home, "bin/launch.sh"), "debrief-hook.cjs", "claude", "prompt"];
    const input = event(`${"合".repeat(10_000)}${"}".repeat(50_000)} ${BRIEF}`);
    expect((await machine.run("/bin/bash", args, { input })).stdout.includes(BRIEF)).toBe(true);
  });

  test("leaves a field far into the event to the hook, since sh would take seconds to cut it out", async () => {
    const input = JSON.stringify({ last_assistant_message: "x".repeat(60_000), session_id: "s-1" });
    expect((await install().run("stop", input)).stdout).not.toBe("");
  });

  test("runs the hook and the server on the next runtime when Node was removed", async () => {
    const { machine, place, home, run } = install({ runtimes: ["/gone/nvm/node", process.execPath] });
    expect((await run("prompt", event(BRIEF))).stdout).toContain(BRIEF);
    const { command, args } = serverCommand(place);
    expect(JSON.parse((await machine.run(command, args, { env: { PATH: "/gone" } })).stdout).home).toBe(home);
  });

  test("is silent when the script crashes, the script is gone, or Debrief is absent", async () => {
    const { home, run } = install({ script: "console.error('broken'); process.exit(2)" });
    for (const gone of ["nothing", "bin/debrief-hook.cjs", "."]) {
      rmSync(join(home, gone), { recursive: true, force: true });
      expect(await run("prompt", event(BRIEF))).toEqual(SILENT);
    }
  });

  test.each(["", event("hello")])("does not wait for a stdin that never closes", async (input) => {
    const { machine, place } = install({ script: "" });
    const child = machine.start("/bin/sh", ["-c", entryCommand(place, "claude", "prompt")]);
    child.stdin.write(input);
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});
