// The stop after an ask in each real CLI, under automatic sync and with nothing else to read the store.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasTmux, inTerminal, lacks, runCodex, runGemini, setUpGemini, until } from "@debrief/testing";
import { expect } from "@playwright/test";
import { test } from "./desk.ts";

const ANSWER = "Merged the carts.";
const STEPS = [{ text: ANSWER }, { text: "No report." }];
// Codex also asks the model for a title.
const CODEX_STEPS = STEPS.map((step) => ({ ...step, when: (request) => request.includes("mcp__debrief") }));

/** Each run of the hook is listed. The one in the background is held until the test lets it go, to outlive the agent. */
const WITNESS = `{
  const fs = require("node:fs");
  fs.appendFileSync(__filename + ".runs", (process.argv[3] ?? process.argv[2]) + " ");
  while (process.argv[2] === "--settle" && fs.existsSync(__filename + ".held"))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
}`;

const inUi = (agent, steps) => (desk, prompt, stopped) => inTerminal(agent, { ...desk, prompt, steps }, stopped);

const TURNS = {
  "claude headless": (desk, prompt) => desk.turn(prompt, STEPS),
  "codex headless": ({ machine, cwd }, prompt) => runCodex(machine, cwd, prompt, STEPS),
  "gemini headless": ({ machine, cwd }, prompt) => runGemini(machine, cwd, prompt, STEPS),
  async "claude in a terminal"(desk, prompt, stopped) {
    const claude = await desk.terminal();
    desk.model.script(...STEPS);
    await claude.send(prompt);
    await stopped();
    await claude.close();
  },
  "codex in a terminal": inUi("codex", CODEX_STEPS),
  "gemini in a terminal": inUi("gemini", STEPS),
};

for (const [name, turn] of Object.entries(TURNS)) {
  test(`${name} waits for no runtime at its last stop, and the answer is synced after it has gone`, async ({
    desk,
  }) => {
    test.skip(name.endsWith("terminal") && lacks("tmux", hasTmux));
    const { machine } = desk;
    setUpGemini(machine);
    await desk.debrief("connect", "--agent", name.split(" ")[0]);
    const remote = join(machine.root, "memory.git");
    machine.git(machine.root, "init", "-q", "--bare", remote);
    const { prompt } = await desk.brief();
    await desk.json("sync", remote, "--yes", "--automatic");
    const script = join(machine.support, "bin/debrief-hook.cjs");
    machine.write(script, WITNESS + readFileSync(script, "utf8"));
    const [held, listed] = ["held", "runs"].map((kind) => machine.write(`${script}.${kind}`, ""));
    const runs = () => readFileSync(listed, "utf8");

    const stopped = () => until(() => runs().includes("--settle"), runs);
    await turn(desk, prompt, stopped);
    await stopped();
    expect(runs().replace(/(start|end|--settle) /g, "")).toBe("prompt stop ");
    rmSync(held);
    await until(() => machine.git(remote, "log", "--all", "-p").includes(ANSWER), runs);
    await until(() => !existsSync(join(machine.support, "state/sync/runner.json")));
  });
}
