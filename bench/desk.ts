// A machine with memory and Claude Code connected, whose installed entries can be given events.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { shellWord } from "@debrief/hook/install";
import { machineWithMemory } from "./store.ts";

export async function connected(briefs: number, switches: string[][] = []) {
  const { machine, folder } = machineWithMemory(briefs);
  await machine.json(["connect"]);
  for (const words of switches) await machine.json(["hooks", "enable", ...words], { cwd: folder });
  const { hooks } = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8"));
  const transcript = join(machine.root, "transcript.jsonl");
  // Programs are started by a shell, since forking this large process would cost more than the launcher does.
  const shell = machine.start("/bin/sh", []);
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  async function run(script: string) {
    shell.stdin.write(`${script}; echo END\n`);
    let output = "";
    for (let line = await lines.next(); line.value !== "END"; line = await lines.next()) output += line.value;
    return output;
  }
  function fire(event: string, session: string, fields = {}, command = hooks[event][0].hooks[0].command) {
    const common = { session_id: session, transcript_path: transcript, cwd: folder, prompt_id: session };
    const input = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    return run(`printf %s ${shellWord(input)} | /bin/sh -c ${shellWord(command)}`);
  }
  const bare = () => run(`${shellWord(process.execPath)} -e "" </dev/null`);
  return { machine, folder, transcript, fire, bare };
}

export type Desk = Awaited<ReturnType<typeof connected>>;

export function verify(holds: unknown, what: string) {
  if (!holds) throw new Error(`The benchmark is not measuring what it says: ${what}.`);
}
