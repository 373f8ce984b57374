import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { saveReport } from "@debrief/briefs";
import { testSession } from "@debrief/testing/hook";
import { expect, test, vi } from "vitest";
import { updateHookSettings, updateRepositorySettings } from "../index.ts";
import { matcher } from "./globs.ts";

function withChecks(checks, session = testSession()) {
  updateHookSettings(session.home, { hooks: ["report", "checks"], checkSubagents: true });
  updateRepositorySettings(session.home, session.folder, () => ({ checks }));
  /** The ask after a turn that edits these files. */
  async function turn(...paths) {
    await session.prompt("Work.");
    for (const path of paths) session.edit(path);
    return session.stop();
  }
  return { ...session, turn };
}

test.each([
  ["NOTES.md", "NOTES.md", true],
  ["./NOTES.md", "NOTES.md", true],
  ["NOTES.md", "docs/NOTES.md", false],
  ["docs/", "docs/api/.cart.md", true],
  ["docs", "docs-old/cart.md", false],
  ["*.ts", "src/cart.ts", true],
  ["apps/*/src/**", "apps/web/src/a/b.ts", true],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", true],
  ["docs/*.{md,txt}", "docs/a.txt", true],
])("the glob %s against %s is %s", (glob, path, expected) => {
  expect(matcher(glob)(path)).toBe(expected);
});

test("a question is left alone, also in a dirty tree, and a change is asked about once", async () => {
  const { turn, edit, stop, home } = withChecks([{ changed: "NOTES.md" }]);
  edit("NOTES.md");
  expect(await turn()).toBeUndefined();
  expect(await turn("cart.ts")).toContain("NOTES.md");
  expect(await stop()).toBeUndefined();
  expect(await turn("cart.ts", "NOTES.md")).toBeUndefined();
  expect(existsSync(join(home, "state/turns/s-1.json"))).toBe(false);
});

test("a file that git ignores counts when it changes, and so does one in a plain folder", async () => {
  const ignoring = withChecks([{ changed: "NOTES.md" }]);
  ignoring.edit(".gitignore", "NOTES.md");
  const plain = testSession();
  rmSync(join(plain.folder, ".git"), { recursive: true });
  for (const { turn } of [ignoring, withChecks([{ changed: "NOTES.md" }], plain)]) {
    expect(await turn("cart.ts", "NOTES.md")).toBeUndefined();
    expect(await turn()).toBeUndefined();
    expect(await turn("cart.ts")).toContain("NOTES.md");
  }
});

test("`when` narrows a check and `everyTurn` widens one", async () => {
  const { turn } = withChecks([
    { run: "echo web; false", when: "apps/web" },
    { run: "echo always; false", everyTurn: true },
  ]);
  const failures = async (...paths) => (await turn(...paths)).match(/(?<=^> )[a-z]+$/gm);
  expect(await failures()).toEqual(["always"]);
  expect(await failures("apps/api/a.ts")).toEqual(["always"]);
  expect(await failures("apps/web/a.ts")).toEqual(["web", "always"]);
});

test("a failure shares the ask for a report with the masked end of its output, and the last result is evidence", async () => {
  const { prompt, stop, brief, edit, home, reports } = withChecks([{ run: "seq 100000; cat key; test -e fixed" }]);
  const filed = brief();
  await prompt(filed.prompt);
  edit("key", `ghp_${"a1B2".repeat(9)}`);
  const ask = await stop();
  expect(ask).toMatch(/> 100000\n> \[masked GitHub token\].*save_outcome/s);
  expect(ask.length).toBeLessThan(10_000);
  saveReport(home, filed.id, { summary: "Fixed." });
  edit("fixed");
  expect(await stop({ stop_hook_active: true })).toBeUndefined();
  expect(reports(filed.id)).toMatchObject([{ checks: [{ passed: true }] }]);
});

test("a check that passed runs again only if files changed after the ask, and its command is masked", async () => {
  const run = `T=ghp_${"a1B2".repeat(9)}; echo >> .git/runs; test ! -e broken`;
  const { prompt, stop, brief, edit, home, reports, folder, turn } = withChecks([{ run }]);
  for (const [late, passed, runs] of [
    [[], true, 1],
    [["broken"], false, 3],
  ]) {
    const filed = brief();
    await prompt(filed.prompt);
    edit("cart.ts");
    await stop();
    for (const path of late) edit(path);
    saveReport(home, filed.id, { summary: "Done." });
    await stop({ stop_hook_active: true });
    expect(reports(filed.id)).toMatchObject([{ checks: [{ passed }] }]);
    expect(readFileSync(join(folder, ".git/runs"))).toHaveLength(runs);
  }
  expect(await turn("cart.ts")).toMatch(/T=\[masked/);
});

test("checks follow an agent that moves into a worktree during the turn", async () => {
  const { machine, folder, prompt, stop, edit } = withChecks([{ run: "pwd; false", when: "*.ts" }]);
  const cwd = join(folder, ".claude/worktrees/carts");
  await prompt("Work.");
  machine.git(folder, "worktree", "add", "-q", cwd);
  edit(".claude/worktrees/carts/cart.ts");
  expect(await stop({ cwd })).toContain(`> ${cwd}\n`);
});

test("checks still hold when an earlier turn left the agent in a nested repository", async () => {
  const { machine, folder, prompt, stop, edit, env } = withChecks([{ changed: "NOTES.md" }]);
  machine.git(folder, "init", "-q", "vendor");
  env.CLAUDE_PROJECT_DIR = folder;
  await prompt("Work.", { cwd: join(folder, "vendor") });
  edit("cart.ts");
  expect(await stop()).toContain("NOTES.md");
});

test("many noisy failures still fit what an agent passes on whole", async () => {
  const { turn } = withChecks(["a", "b", "c"].map((name) => ({ run: `yes ${name} | head -5000; false` })));
  expect((await turn("cart.ts")).length).toBeLessThan(10_000);
});

test.skipIf(process.platform !== "linux").each(["sh", "setsid sh"])("the time limit also ends a %s", async (shell) => {
  const run = `${shell} -c 'trap "" TERM; echo $$ > pid; sleep 100' & wait`;
  const { turn, folder } = withChecks([{ run, seconds: 2 }]);
  expect(await turn("cart.ts")).toContain("time limit");
  const process = `/proc/${readFileSync(join(folder, "pid"), "utf8").trim()}/cwd`;
  await vi.waitFor(() => expect(existsSync(process)).toBe(false), 60_000);
});

test("commands run in the repository's worktrees, and not in a clone or a folder that poses as one", async () => {
  const { machine, folder, prompt, stop } = withChecks([{ run: "pwd; false", everyTurn: true }]);
  const [tree, clone, poser] = ["tree", "clone", "poser"].map((name) => join(machine.root, name));
  machine.git(folder, "worktree", "add", "-q", tree);
  machine.git(folder, "clone", "-q", folder, clone);
  machine.write(join(poser, ".git"), readFileSync(join(tree, ".git")));
  const asks = [];
  for (const cwd of [tree, clone, poser]) {
    await prompt("Work.", { cwd });
    asks.push(await stop({ cwd }));
  }
  expect(asks).toEqual([expect.stringContaining(`> ${tree}`), undefined, undefined]);
});

test("a subagent is checked once, and a compaction is not", async () => {
  const { prompt, edit, send } = withChecks([{ changed: "NOTES.md" }]);
  await prompt("Work.");
  edit("cart.ts");
  expect(await send("SubagentStop", { agent_type: "Explore" })).toMatchObject({ decision: "block" });
  expect(await send("SubagentStop", { agent_type: "Explore", stop_hook_active: true })).toBeUndefined();
  expect(await send("SubagentStop", { agent_type: "" })).toBeUndefined();
});
