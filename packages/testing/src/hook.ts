import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getBrief } from "@debrief/briefs";
import { type Agent, type Moment, workingBriefs } from "@debrief/hook";
import { entryCommand } from "@debrief/hook/install";
import { expect } from "vitest";
import { respond } from "../../hook/src/respond.ts";
import { testStore } from "./store.ts";

/** A store, and a Claude Code session whose events go straight to the hook's logic, for the length of a unit test. */
export function testSession() {
  const store = testStore({ working: () => workingBriefs(store.home) });
  const { home, folder, machine, memory } = store;
  const transcript = machine.write(join(machine.home, ".claude/projects/storefront/s-1.jsonl"), "");
  const common = { session_id: "s-1", cwd: folder, transcript_path: transcript };
  const env = { DEBRIEF_AGENT_PID: String(process.pid) };
  let turn = 0;
  const send = (name: string, fields = {}) =>
    respond(home, "claude", { ...common, prompt_id: `p-${turn}`, hook_event_name: name, ...fields }, env);
  return {
    ...store,
    env,
    transcript,
    send,
    row: (row: object) => appendFileSync(transcript, `${JSON.stringify(row)}\n`),
    /** Moves on to a new turn, and returns its id. */
    nextTurn: () => `p-${++turn}`,
    prompt: (prompt: string, fields = {}) => send("UserPromptSubmit", { prompt, prompt_id: `p-${++turn}`, ...fields }),
    /** Gives the ask, if there is one. */
    stop: async (fields = {}) => (await send("Stop", { last_assistant_message: "Done.", ...fields }))?.reason,
    edit: (path: string, content = String(Math.random())) => machine.write(join(folder, path), content),
    reports: (brief: string) => getBrief(memory, brief).reports,
  };
}

type Program = [string, string[]];

/** A store with the built hook installed, and ways to start it. */
export async function connected(name?: string) {
  const store = testStore({ name });
  const { machine, home, folder } = store;
  await machine.json(["connect"]);
  const place = { platform: process.platform, userHome: machine.home, home };
  const entry = (moment: Moment, agent: Agent = "claude"): Program => [
    "/bin/sh",
    ["-c", entryCommand(place, agent, moment)],
  ];
  const bare: Program = [process.execPath, [join(home, "bin/debrief-hook.cjs")]];
  const event = (hook_event_name: string, fields?: object) =>
    JSON.stringify({ session_id: "s-1", cwd: folder, hook_event_name, ...fields });
  const run = (program: Program, input: string | Buffer) => machine.run(...program, { input });
  const asks = async () => (await run(entry("stop"), event("Stop"))).stdout.includes('"block"');
  return { ...store, entry, bare, event, run, asks };
}

/** A brief's turn up to its ask. `stopAgain` says whether the stop after that started the hook. */
export async function asked(
  before = (_desk) => {},
  { answer = "Merged the carts.", briefs = 1, name = "storefront" } = {},
) {
  const desk = await connected(name);
  const { run, entry, event, brief, home, machine } = desk;
  const edit = (path, content = String(Math.random())) => machine.write(join(desk.folder, path), content);
  const git = (...args) => machine.git(desk.folder, ...args);
  const filed = Array.from({ length: briefs }, () => brief());
  await before({ ...desk, ...filed[0], edit, git });
  const transcript = machine.write(join(machine.home, ".claude/projects/storefront/s-1.jsonl"), "");
  const send = (moment, name, fields) =>
    run(entry(moment), event(name, { prompt_id: "p-1", transcript_path: transcript, ...fields }));
  await send("prompt", "UserPromptSubmit", { prompt: filed.map(({ prompt }) => prompt).join("\n\n") });
  expect((await send("stop", "Stop", { last_assistant_message: answer })).stdout).toContain("block");
  const log = () => readFileSync(join(home, "state/hook.log"), "utf8");
  async function stopAgain(fields = {}) {
    const earlier = log();
    expect(await send("stop", "Stop", { stop_hook_active: true, ...fields })).toEqual({
      code: 0,
      stdout: "",
      stderr: "",
    });
    return log() !== earlier;
  }
  const show = (id = filed[0].task) => machine.json(["show", id]);
  const reports = async (id = filed[0].id) => (await show(id)).reports;
  return { ...desk, ...filed[0], filed, transcript, edit, git, send, stopAgain, show, reports };
}
