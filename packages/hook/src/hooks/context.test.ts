import { rmSync } from "node:fs";
import { join } from "node:path";
import { addRule, projectAt, saveReport } from "@debrief/briefs";
import { testSession } from "@debrief/testing/hook";
import { expect, test } from "vitest";

function withContext() {
  const session = testSession();
  const start = async (source, fields) =>
    (await session.send("SessionStart", { source, ...fields }))?.hookSpecificOutput.additionalContext;
  async function leaveOpen(open, cwd = session.folder) {
    const filed = session.brief("Merge the carts.", { folder: cwd });
    await session.prompt(filed.prompt, { cwd });
    saveReport(session.home, filed.id, { summary: "Merged.", did: ["Merged."], open });
    await session.stop();
    return filed;
  }
  const rule = (text) => addRule(session.memory, projectAt(session.memory, session.folder).id, text);
  return { ...session, start, leaveOpen, rule };
}

test("it gives nothing for drafts, finished tasks, or a resumed session", async () => {
  const { start, brief, leaveOpen } = withContext();
  expect(await start("startup")).toBeUndefined();
  brief();
  await leaveOpen([]);
  expect(await start("startup")).toBeUndefined();
  await leaveOpen(["Coupons."]);
  expect(await start("resume")).toBeUndefined();
  expect(await start("clear")).toContain("Coupons.");
});

test("a few large briefs that are not in the index yet keep no session from its context", async () => {
  const { start, leaveOpen, brief, home } = withContext();
  await leaveOpen(["Coupons."]);
  for (let count = 0; count < 4; count++) brief("cart ".repeat(200_000));
  rmSync(join(home, "index"), { recursive: true });
  expect(await start("startup")).toContain("Coupons.");
});

test("each branch and each clone gets the task last worked on there", async () => {
  const { start, leaveOpen, machine, folder } = withContext();
  const [tree, clone] = ["tree", "clone"].map((name) => join(machine.root, name));
  machine.git(folder, "worktree", "add", "-q", tree);
  machine.git(folder, "clone", "-q", folder, clone);
  machine.git(clone, "remote", "remove", "origin");
  await leaveOpen(["Older."]);
  for (const [place, cwd] of [folder, tree, clone].entries()) await leaveOpen([`Item ${place}.`], cwd);
  for (const [place, cwd] of [folder, tree, clone].entries())
    expect(await start("startup", { cwd })).toContain(`Item ${place}.`);
  machine.git(folder, "switch", "-qc", "other");
  expect(await start("startup")).toBeUndefined();
});

test("at start it stays within 1,200 characters, and names the task however long the rules are", async () => {
  const { start, leaveOpen, rule } = withContext();
  const { task } = await leaveOpen(Array.from({ length: 80 }, (_, n) => `Open item ${n} ${"x ".repeat(90)}`));
  for (const length of [10, 500, 440]) {
    rule("r".repeat(length));
    const context = await start("startup");
    expect(context.length).toBeLessThanOrEqual(1200);
    expect(context).toContain(task);
    expect(context).toContain("r".repeat(length));
  }
});

test("after compaction the note, the files and the request all fit beside a long brief", async () => {
  const { start, leaveOpen, rule, brief, prompt, edit } = withContext();
  rule("r".repeat(950));
  const { task } = await leaveOpen(Array.from({ length: 80 }, (_, n) => `Open item ${n} ${"x ".repeat(90)}`));
  const filed = brief(`The start.\n${"More words.\n".repeat(5000)}`, { task });
  await prompt(filed.prompt);
  for (let n = 0; n < 300; n++) edit(`src/file-${n}.ts`);
  const context = await start("compact");
  expect(context.length).toBeLessThanOrEqual(10_000);
  expect(context).toMatch(
    new RegExp(`The start.*Open item.*src/file-0.ts.*Report back on Debrief brief ${filed.id}`, "s"),
  );
});
