// What may happen between a stop that the launcher noted and the next reader of the store.
import { join } from "node:path";
import { saveReport } from "@debrief/briefs";
import { until } from "@debrief/testing";
import { asked } from "@debrief/testing/hook";
import { startServer } from "@debrief/testing/server";
import { filesHolding } from "@debrief/testing/store";
import { expect, onTestFinished, test } from "vitest";
import { readHookLog, watchWorking } from "../index.ts";

const verdicts = ({ evidence }) => evidence.files.map(({ verdict }) => verdict);

/** A file's clock is coarser than ours. */
const tick = ({ machine }) => machine.run("sleep", ["0.02"]);

test("a report that another session saves does not stand in for the answer", async () => {
  const { machine, folder, id, stopAgain, reports } = await asked();
  const server = await startServer(machine, folder);
  await stopAgain();
  await server.call("save_outcome", { brief: id, summary: "Done elsewhere." });
  expect(await reports()).toMatchObject([{ summary: "Merged the carts." }, { summary: "Done elsewhere." }]);
});

test("its report takes the place of the stop, before what happened later", async () => {
  const { home, brief, task, send, stopAgain, show, machine } = await asked();
  const next = brief("Now coupons.", { task });
  await stopAgain();
  await send("prompt", "UserPromptSubmit", { session_id: "s-2", prompt: next.prompt });
  saveReport(home, next.id, { status: "question", open: ["Which coupon wins?"] });
  await machine.json(["tasks", "--all"]);
  expect(readHookLog(home)[0].session).toBe("s-2");
  await send("stop", "Stop", { session_id: "s-2" });
  expect((await show()).state).toBe("question");
});

test("an outcome.md that is written after the stop is a report of its own, with its own evidence", async () => {
  const turn = await asked();
  await turn.stopAgain();
  await tick(turn);
  turn.edit("late.ts");
  turn.machine.write(turn.outcomePath, "Went on.\n\n## Files\n- late.ts\n");
  const reports = await turn.reports();
  expect(reports.map(({ summary }) => summary)).toEqual(["Merged the carts.", "Went on."]);
  expect(verdicts(reports[1])).toEqual(["changed"]);
});

test("an earlier session of the same brief does not take its outcome.md with later evidence", async () => {
  const { machine, outcomePath, edit, send, stopAgain, reports } = await asked(
    async ({ run, entry, event, prompt }) => {
      await run(entry("prompt"), event("UserPromptSubmit", { session_id: "s-0", prompt }));
    },
  );
  machine.write(outcomePath, "Merged.\n\n## Files\n- later.ts\n");
  await stopAgain();
  edit("later.ts");
  await send("prompt", "UserPromptSubmit", { session_id: "s-0", prompt_id: "p-9", prompt: "What time is it?" });
  expect((await reports()).map(verdicts)).toEqual([["not_changed"]]);
});

test("a compaction does not ask for the report again", async () => {
  const { home, id, send, stopAgain } = await asked();
  saveReport(home, id, { summary: "Merged." });
  await stopAgain();
  expect((await send("start", "SessionStart", { source: "compact" })).stdout).toContain("turn is over");
});

test("a reader that cannot store the answer leaves it to the next", async () => {
  const { home, machine, stopAgain, reports } = await asked();
  await stopAgain();
  const failing = `const fs = require("node:fs"), { renameSync } = fs;
fs.renameSync = (from, to) => {
  if (to.includes("/records/")) throw Object.assign(new Error("No space left"), { code: "ENOSPC" });
  renameSync(from, to);
};`;
  const preload = machine.write(join(machine.root, "full.cjs"), failing);
  await machine.run(process.execPath, ["-r", preload, join(home, "bin/debrief-hook.cjs"), "--settle"]);
  expect(await reports()).toMatchObject([{ summary: "Merged the carts." }]);
});

test.each(["Merged the carts.", "Written by hand."])("a kill at any step leaves just %j", async (summary) => {
  const { home, machine, outcomePath, stopAgain, reports } = await asked();
  if (summary === "Written by hand.") machine.write(outcomePath, summary);
  await stopAgain();
  const killing = `const fs = require("node:fs");
let left = Number(process.env.STEPS);
for (const name of ["renameSync", "unlinkSync", "rmSync"]) {
  const step = fs[name];
  fs[name] = (...args) => (left-- ? step(...args) : process.kill(process.pid, "SIGKILL"));
}`;
  const preload = machine.write(join(machine.root, "kill.cjs"), killing);
  const copy = (from, to) => machine.run("sh", ["-c", 'rm -rf "$2" && cp -a "$1" "$2"', "-", from, to]);
  await copy(home, `${home}.noted`);
  for (let steps = 0, code = null; code === null; steps++) {
    await copy(`${home}.noted`, home);
    const args = ["-r", preload, join(home, "bin/debrief-hook.cjs"), "--settle"];
    ({ code } = await machine.run(process.execPath, args, { env: { STEPS: String(steps) } }));
    expect(steps || code === null, "the first run is killed").toBeTruthy();
    expect(await reports(), `after ${steps} steps`).toMatchObject([{ summary }]);
  }
});

test("a status that a power cut left empty proves nothing", async () => {
  const { home, machine, edit, outcomePath, stopAgain, reports } = await asked();
  edit("new.ts");
  machine.write(outcomePath, "Merged.\n\n## Files\n- new.ts\n");
  await stopAgain();
  machine.write(join(home, "state/turns/s-1.status"), "");
  expect((await reports()).map(verdicts)).toEqual([["unknown"]]);
});

test("a watcher stores it, also while another session is at work on the brief", async () => {
  const { home, send, prompt, stopAgain } = await asked();
  await send("prompt", "UserPromptSubmit", { session_id: "s-2", prompt });
  onTestFinished(watchWorking(home, () => {}));
  await stopAgain();
  await until(() => filesHolding(join(home, "memory"), "Merged the carts.").length);
});

test.each(["disconnect", "uninstall"])("%s stores it, since no reader may ever come", async (command) => {
  const { home, machine, stopAgain } = await asked();
  await stopAgain();
  await machine.json([command]);
  expect(filesHolding(join(home, "memory"), "Merged the carts.")).toHaveLength(1);
});
