// A user's desk: a scratch machine with a repository, Debrief connected, and the real Claude Code on a scripted model.
import { join } from "node:path";
import { createMachine, openClaude, runClaude, startMockModel, textOf, until } from "@debrief/testing";
import { test as base, expect } from "@playwright/test";

export const ASK = "Debrief asks once";

export const save = (brief: string, report = {}) => ({
  tool: "mcp__debrief__save_outcome",
  input: { brief, summary: "Merged the carts.", did: ["Merged duplicate lines."], ...report },
});

export const bash = (command: string, more = {}) => ({ tool: "Bash", input: { command, ...more } });

export const write = (file_path: string, content: string) => ({ tool: "Write", input: { file_path, content } });

async function openDesk() {
  const machine = createMachine({ homeName: "Zoë O'Neil" });
  const cwd = machine.repository();
  const side = { answer: (_body): unknown => undefined };
  const model = await startMockModel({ side: (body) => side.answer(body) });
  const terminals = [];
  const json = (...args: string[]) => machine.json(args, { cwd });
  async function debrief(...args: string[]) {
    const { code, stdout, stderr } = await machine.debrief(args, { cwd });
    expect(code, stderr).toBe(0);
    return stdout;
  }
  const messages = () =>
    model
      .turns()
      .at(-1)
      .body.messages.map(({ content }) => textOf(content));
  /** All that the model was given in its last request. */
  const heard = () => messages().join("\n");
  await debrief("connect");

  return {
    machine,
    cwd,
    model,
    side,
    json,
    debrief,
    heard,
    file: (name: string) => join(cwd, name),
    /** The answers in this conversation after which the model was asked. */
    askedAfter() {
      const texts = messages();
      return texts.filter((_, place) => texts[place + 1]?.includes(`Stop hook feedback:\n${ASK}`));
    },
    brief: (text = "Merge guest carts at sign-in.", ...flags: string[]) => json("brief", text, ...flags),
    reports: async ({ id }) => (await json("show", id)).reports,
    stateOf: async ({ task }) => (await json("show", task)).state,
    /** One headless turn, in which the model must take exactly these steps and nothing may be denied. */
    async turn(prompt: string, steps: object[], { args = [], denied = 0, ...options } = {}) {
      const before = model.turns().length;
      model.script(...steps);
      const run = await runClaude(machine, model, prompt, {
        cwd,
        args: ["--output-format", "json", ...args],
        ...options,
      });
      const result = JSON.parse(run.stdout);
      expect(result.permission_denials).toHaveLength(denied);
      expect(model.turns().length - before, heard().slice(-2000)).toBe(steps.length);
      return result;
    },
    async terminal(mode?: string) {
      terminals.push(await openClaude(machine, model, cwd, mode));
      return terminals.at(-1);
    },
    /** Waits until the model has been asked this many times in all. */
    requested: (count: number) => until(() => model.turns().length >= count),
    async close() {
      for (const terminal of terminals) await terminal.close();
      model.close();
      machine.dispose();
    },
  };
}

export const test = base.extend<{ desk: Awaited<ReturnType<typeof openDesk>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const desk = await openDesk();
    await use(desk);
    await desk.close();
  },
});
