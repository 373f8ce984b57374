import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { getBrief } from "@debrief/briefs";
import { type Agent, type Moment, workingBriefs } from "@debrief/hook";
import { entryCommand } from "@debrief/hook/install";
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
export async function connected() {
  const store = testStore();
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
