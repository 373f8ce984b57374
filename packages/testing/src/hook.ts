import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { getBrief } from "@debrief/briefs";
import { workingBriefs } from "@debrief/hook";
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
