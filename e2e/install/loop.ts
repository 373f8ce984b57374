import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type Machine, runClaude, startMockModel } from "@debrief/testing";
import { expect } from "@playwright/test";
import { save } from "../agents/desk.ts";

/** Leaves the machine with the system's programs but no Node, and returns the one folder on its PATH. */
export function removeNode(machine: Machine) {
  const bin = join(machine.root, "bin");
  mkdirSync(bin);
  for (const folder of ["/usr/bin", "/bin"]) {
    for (const name of readdirSync(folder)) {
      const wanted = !/^(node|npm|npx|corepack)/.test(name) && existsSync(join(folder, name));
      if (wanted && !existsSync(join(bin, name))) symlinkSync(join(folder, name), join(bin, name));
    }
  }
  machine.env.PATH = bin;
  return bin;
}

/** The main loop through an installed `debrief` and the real Claude Code: the agent forgets, is asked once, and reports. */
export async function runLoop(machine: Machine, command: string, cwd: string, decision: string) {
  async function debrief(...args: string[]) {
    const { code, stdout, stderr } = await machine.run(command, [...args, "--json"], { cwd });
    expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: "" });
    return JSON.parse(stdout);
  }
  const { id, task, prompt } = await debrief("brief", "Merge guest carts at sign-in.");
  const model = await startMockModel();
  model.script({ text: "Done." }, save(id, { summary: decision, decided: [decision] }), { text: "Done." });
  await runClaude(machine, model, prompt, { cwd }).finally(() => model.close());
  expect(model.turns()).toHaveLength(3);
  expect((await debrief("brief", "Now coupons.", "--task", task)).prompt).toContain(`Decided:\n- ${decision}`);
  expect(await debrief("search", decision)).toContainEqual(expect.objectContaining({ brief: id }));
}
