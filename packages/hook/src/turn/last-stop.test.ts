// The stop after an ask, through the installed entries.
import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { saveReport } from "@debrief/briefs";
import { lacks, until } from "@debrief/testing";
import { asked, connected } from "@debrief/testing/hook";
import { filesHolding } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { readHookLog } from "../log.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };

test("after save_outcome it starts no runtime, and still ends the turn", async () => {
  const { home, id, send, stopAgain, show, reports } = await asked();
  saveReport(home, id, { status: "question", open: ["Which coupon wins?"] });
  expect((await show()).state).toBe("working");
  expect(await stopAgain()).toBe(false);
  expect((await show()).state).toBe("question");

  await send("prompt", "UserPromptSubmit", { prompt_id: "p-2", prompt: "The newer one." });
  expect((await show()).state).toBe("working");
  expect((await send("stop", "Stop", { prompt_id: "p-2", last_assistant_message: "Done." })).stdout).toContain(id);
  expect(await stopAgain({ prompt_id: "p-2" })).toBe(false);
  expect(await reports()).toMatchObject([{ confirmed: true }, { confirmed: false }]);
});

test("with nothing saved, each brief gets the answer once, with the time, branch and commits of the stop", async () => {
  const { filed, git, stopAgain, reports, home } = await asked(undefined, { briefs: 2 });
  git("switch", "-c", "carts");
  git("commit", "--allow-empty", "-m", "The agent's");
  expect(await stopAgain()).toBe(false);
  git("switch", "-c", "later");
  git("commit", "--allow-empty", "--amend", "-m", "The user's");
  const afterwards = new Date().toISOString();
  const evidence = { branch: "carts", commits: [{ subject: "The agent's" }] };
  for (const found of await Promise.all([...filed, ...filed].map(({ id }) => reports(id)))) {
    expect(found).toMatchObject([{ confirmed: false, summary: "Merged the carts.", evidence }]);
    expect(found[0].at < afterwards).toBe(true);
  }
  expect(readdirSync(join(home, "state/turns"))).toEqual(["s-1.json"]);
});

test("an outcome.md is checked against the files as they were at the stop", async () => {
  const uncommitted = ["again.ts", "idle.ts", "undone.ts", "theirs.ts", "gone/file.ts"];
  const turn = await asked(({ edit }) => uncommitted.map((path) => edit(path, "before")));
  const { edit, folder, machine, outcomePath, stopAgain, reports, home } = turn;
  for (const path of ["new.ts", "removed later.ts", "again.ts", "undone.ts"]) edit(path);
  const files = ["new.ts", "removed later.ts", "later.ts", ...uncommitted];
  machine.write(outcomePath, `Merged.\n\n## Files\n${files.map((path) => `- ${path}\n`).join("")}`);
  expect(await stopAgain()).toBe(false);
  await machine.run("sleep", ["0.02"]);
  for (const path of ["later.ts", "theirs.ts"]) edit(path);
  edit("undone.ts", "before");
  for (const path of ["removed later.ts", "gone"]) rmSync(join(folder, path), { recursive: true });

  const [report, another] = await reports();
  expect(Object.fromEntries(report.evidence.files.map(({ path, verdict }) => [path, verdict]))).toEqual({
    "new.ts": "changed",
    "removed later.ts": "changed",
    "later.ts": "not_changed",
    "again.ts": "changed",
    "idle.ts": "not_changed",
    "undone.ts": "unknown",
    "theirs.ts": "unknown",
    "gone/file.ts": "unknown",
  });
  expect([another, filesHolding(join(home, "inbox"), "Merged")]).toEqual([undefined, []]);
});

test("a brief that was reported before the ask for another needs no runtime either", async () => {
  const { run, entry, event, brief, home, machine } = await connected();
  const [first, second] = [brief(), brief()];
  await run(entry("prompt"), event("UserPromptSubmit", { prompt: `${first.prompt}\n${second.prompt}` }));
  saveReport(home, first.id, { summary: "Saved." });
  for (const again of [false, true])
    await run(entry("stop"), event("Stop", { last_assistant_message: "Both done.", stop_hook_active: again }));
  expect(readHookLog(home)[0].decision).toBe("Asked for a report.");
  expect((await machine.json(["show", first.id])).reports).toMatchObject([{ summary: "Saved." }]);
  expect((await machine.json(["show", second.id])).reports).toMatchObject([{ summary: "Both done." }]);
});

test("it works in a folder without git", async () => {
  const { stopAgain, reports } = await asked(({ folder }) => rmSync(join(folder, ".git"), { recursive: true }));
  expect(await stopAgain()).toBe(false);
  expect(await reports()).toMatchObject([{ confirmed: false, evidence: { branch: null } }]);
});

test("it is stored before its brief reaches another session", async () => {
  const { home, send, prompt, stopAgain, git } = await asked();
  git("commit", "--allow-empty", "-m", "The first try");
  expect(await stopAgain()).toBe(false);
  await send("prompt", "UserPromptSubmit", { session_id: "s-2", prompt });
  expect(filesHolding(join(home, "memory"), "The first try")).toHaveLength(1);
});

test("a stop that another hook turns back is not counted twice", async () => {
  const { stopAgain, reports } = await asked();
  expect([await stopAgain(), await stopAgain(), await stopAgain()]).toEqual([false, true, true]);
  expect(await reports()).toHaveLength(1);
});

test("under automatic sync the report leaves with no reader", async () => {
  let remote: string;
  const { machine, stopAgain, home } = await asked(async ({ machine, folder }) => {
    remote = join(machine.root, "memory.git");
    machine.git(machine.root, "init", "--bare", remote);
    await machine.json(["sync", remote, "--yes", "--automatic"], { cwd: folder });
  });
  await stopAgain();
  await until(() => machine.git(remote, "log", "--all", "-p").includes("Merged the carts."));
  await until(() => !readdirSync(join(home, "state/sync")).includes("runner.json"));
});

test("Gemini starts no runtime after the ask, which it gives back as a prompt", async () => {
  const { run, entry, event, brief, home, machine } = await connected();
  const { id, prompt } = brief();
  const send = (moment, name, fields) => run(entry(moment, "gemini"), event(name, fields));
  await send("prompt", "BeforeAgent", { prompt });
  const { reason } = JSON.parse((await send("stop", "AfterAgent", { prompt, prompt_response: "Done." })).stdout);
  const log = readFileSync(join(home, "state/hook.log"), "utf8");
  await send("prompt", "BeforeAgent", { prompt: reason });
  await send("stop", "AfterAgent", { prompt, prompt_response: "Done.\nNo.", stop_hook_active: false });
  expect(readFileSync(join(home, "state/hook.log"), "utf8")).toBe(log);
  expect((await machine.json(["show", id])).reports).toMatchObject([{ summary: "Done." }]);
});

test.each([
  ["a subagent is at work", () => ({ background_tasks: [{ id: "a-1", type: "subagent", status: "running" }] })],
  ["the agent has gone into plan mode", () => ({ permission_mode: "plan" })],
  ["the agent has a schedule", () => ({ session_crons: [{ prompt: "Look again." }] })],
  ["it is the first stop of a turn that no event announced", () => ({ stop_hook_active: false, prompt_id: "p-2" })],
  [
    "a subagent began after the ask, since its result may still wait in the queue",
    ({ machine, transcript }) => void machine.write(transcript.replace(".jsonl", "/subagents/agent-a.jsonl"), ""),
  ],
  ["git fails", ({ edit }) => void edit(".git/index", "damaged")],
  [
    "the person has sent another brief",
    async ({ send, brief }) => void (await send("prompt", "UserPromptSubmit", { prompt: brief().prompt })),
  ],
])("it goes to the hook if %s", async (_, meanwhile) => {
  const turn = await asked();
  expect(await turn.stopAgain(await meanwhile(turn))).toBe(true);
});

test("it goes to the hook if what the launcher read ends in a brace, and the event goes on", async () => {
  const { stopAgain } = await asked();
  const background_tasks = [{ id: "a-1", type: "subagent", status: "running" }];
  expect(await stopAgain({ last_assistant_message: "}".repeat(70_000), background_tasks })).toBe(true);
});

test("a brief that is sent while the launcher waits for git still gets its ask", async () => {
  const { machine, entry, event, send, brief, transcript } = await asked();
  const [began, released] = ["began", "released"].map((name) => join(machine.root, name));
  const slow = `#!/bin/sh\n: >${began}; until [ -e ${released} ]; do sleep 0.05; done; exec /usr/bin/git "$@"\n`;
  chmodSync(machine.write(join(machine.root, "slow/git"), slow), 0o755);
  const stop = machine.run(...entry("stop"), {
    input: event("Stop", { prompt_id: "p-1", stop_hook_active: true }),
    env: { PATH: `${machine.root}/slow:${machine.env.PATH}` },
  });
  await until(() => existsSync(began));
  const { id, prompt } = brief();
  const row = (fields) => appendFileSync(transcript, `${JSON.stringify(fields)}\n`);
  await send("prompt", "UserPromptSubmit", { prompt });
  row({ type: "queue-operation", operation: "enqueue", content: prompt });
  machine.write(released, "");
  await stop;
  row({ type: "queue-operation", operation: "dequeue" });
  row({ type: "user", promptId: "p-2", promptSource: "queued", message: { content: prompt } });
  expect((await send("stop", "Stop", { prompt_id: "p-2" })).stdout).toContain(id);
});

for (const shell of [["/bin/dash"], ["/bin/bash", "--posix"], ["/bin/zsh"], ["/bin/busybox", "sh"]]) {
  test.skipIf(lacks(shell[0], existsSync(shell[0])))(`${shell.join(" ")} notes it, in an odd folder`, async () => {
    const name = ` -C it's "$HOME" \\n é * `;
    const { machine, entry, event, edit, outcomePath, reports, home } = await asked(undefined, { name });
    edit("new.ts");
    machine.write(outcomePath, "Merged.\n\n## Files\n- new.ts\n");
    const [program, ...flags] = shell;
    const stop = () =>
      machine.run(program, [...flags, ...entry("stop")[1]], { input: event("Stop", { stop_hook_active: true }) });
    expect([await stop(), existsSync(join(home, "state/turns/s-1.stopped"))]).toEqual([SILENT, true]);
    expect(await reports()).toMatchObject([{ evidence: { files: [{ verdict: "changed" }] } }]);
    // With no ask on file, it still reaches the hook.
    expect(await stop()).toEqual(SILENT);
    expect(readHookLog(home)[0].decision).toContain("already settled");
  });
}

test("the variables of another repository's git hook do not mislead the launcher or the reader", async () => {
  const { machine, entry, event, edit, git, outcomePath, id } = await asked();
  const other = machine.repository("billing");
  const env = { GIT_DIR: join(other, ".git"), GIT_WORK_TREE: other, GIT_INDEX_FILE: join(other, ".git/index") };
  git("commit", "--allow-empty", "-m", "The agent's");
  edit("new.ts");
  machine.write(outcomePath, "Merged.\n\n## Files\n- new.ts\n");
  await machine.run(...entry("stop"), { input: event("Stop", { stop_hook_active: true }), env });
  expect((await machine.json(["show", id], { env })).reports).toMatchObject([
    { evidence: { commits: [{ subject: "The agent's" }], files: [{ verdict: "changed" }] } },
  ]);
});

test("it goes to the hook if the agent had said nothing before the ask", async () => {
  const { stopAgain, reports } = await asked(undefined, { answer: "" });
  expect(await stopAgain({ last_assistant_message: "Merged." })).toBe(true);
  expect(await reports()).toMatchObject([{ summary: "Merged." }]);
});
