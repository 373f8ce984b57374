// What the other hooks cost through their installed entries, and the commands that connect and diagnose.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findSecrets } from "@debrief/briefs";
import { repositoryRoot } from "@debrief/testing";
import { connected, type Desk, verify } from "./desk.ts";
import { bareNode, figure, measure } from "./measure.ts";
import { STORE_SIZES } from "./store.ts";

const SWITCHES = [["secrets"], ["audit"], ["format", "--command", "touch formatted", "--extensions", "md"]];
const TARGETS = { "secrets, per shell command": 2 };

function show({ bare, ...times }: Record<string, number>) {
  for (const [name, time] of Object.entries(times)) figure(name, time / bare, "Node starts", { most: TARGETS[name] });
}

async function otherHooks({ machine, folder, transcript, fire, bare }: Desk) {
  machine.write(transcript, "");
  await machine.json(["rules", "add", "Keep the tests green."], { cwd: folder });
  const answered = (event: string, session: string, fields: object) =>
    fire(event, session, fields).then((answer) => verify(answer, `${event} got no answer`));
  const command = `deploy --token ghp_${"a1B2".repeat(9)}`;
  const file = { file_path: join(folder, "README.md") };
  show(
    await measure({
      bare,
      "secrets, per shell command": () =>
        answered("PreToolUse", "plain", { tool_name: "Bash", tool_input: { command } }),
      "format, with a formatter that only touches files": () => fire("PostToolUse", "plain", { tool_input: file }),
      "audit, per instruction file": () => fire("InstructionsLoaded", "plain", file),
      "context, at a session's start": () => answered("SessionStart", "plain", { source: "startup" }),
      "/brief": (round) => answered("UserPromptSubmit", `s-${round}`, { prompt: "/brief Merge the carts." }),
      "context, after a compaction": (round) => answered("SessionStart", `s-${round}`, { source: "compact" }),
      "the end of a session that had a brief": (round) => fire("SessionEnd", `s-${round}`),
    }),
  );
  verify(globSync("formatted", { cwd: folder }).length, "the formatter did not run");
}

async function commands({ machine, folder }: Desk) {
  const lines = ["disconnect", "connect", "hooks disable audit", "hooks enable audit", "hooks list", "doctor"];
  const cases = lines.map((line) => [`debrief ${line}`, () => machine.json(line.split(" "), { cwd: folder })]);
  show(await measure({ bare: bareNode(machine), ...Object.fromEntries(cases) }, 5));
}

/** Commands that other people wrote: the scripts and the shell examples of the installed packages. */
function falseAlarms() {
  const read = (name: string) =>
    globSync(`node_modules/{*,@*/*}/${name}`, { cwd: repositoryRoot }).map((path) =>
      readFileSync(join(repositoryRoot, path), "utf8"),
    );
  const scripts = read("package.json").flatMap((json) => Object.values(JSON.parse(json).scripts ?? {}).map(String));
  const examples = read("README.md")
    .flatMap((text) => [...text.matchAll(/```(?:sh|bash|shell|console)\n(.*?)```/gs)])
    .flatMap(([, block]) => block.split("\n").filter((line) => /^[\w$]/.test(line)));
  const commands = [...new Set([...scripts, ...examples])];
  const flagged = commands.filter((command) => findSecrets(command).length);
  figure(`secrets, alarms in ${commands.length} ordinary commands`, flagged.length, "commands");
  for (const command of flagged) console.log(`  ${command}`);
}

for (const size of STORE_SIZES) {
  const desk = await connected(size, SWITCHES);
  try {
    console.log(`At ${size} briefs`);
    await otherHooks(desk);
    await commands(desk);
  } finally {
    desk.machine.dispose();
  }
}
falseAlarms();
