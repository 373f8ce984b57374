// The real Claude Code, headless, with the app closed.
import { existsSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { linkPrompt, openMemory } from "@debrief/briefs";
import { readHookLog } from "@debrief/hook";
import { launcherFiles } from "@debrief/hook/install";
import { lacks, until } from "@debrief/testing";
import { electronProgram } from "@debrief/testing/window";
import { expect } from "@playwright/test";
import { bash, save, test, write } from "./desk.ts";

const KEY = `ghp_${"a1B2".repeat(9)}`;
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

test("a forgetful agent is asked once, later turns never, and the next brief carries the decision", async ({
  desk,
}) => {
  const brief = await desk.brief();
  const report = save(brief.id, { decided: ["Duplicates keep the higher quantity."] });
  await desk.turn(brief.prompt, [{ text: "Done." }, report, { text: "Done." }]);
  expect(desk.askedAfter()).toEqual(["Done."]);
  expect(desk.heard()).toContain("original answer again");

  await desk.turn("What time is it?", [{ text: "Noon." }], { args: ["--continue"] });
  await desk.turn("And now?", [{ text: "Later." }], { args: ["--continue", "--fork-session"] });
  expect(await desk.reports(brief)).toMatchObject([{ status: "done", confirmed: true }]);
  expect((await desk.brief("Now coupons.", "--task", brief.task)).prompt).toContain("keep the higher quantity");
});

test("outcome.md is written with no permission prompt, and its drafts make one report", async ({ desk }) => {
  const brief = await desk.brief();
  const { outcomePath } = brief;
  await desk.turn(brief.prompt, [
    { text: "Done." },
    write(outcomePath, "Status: partial\n\nA draft."),
    { tool: "mcp__debrief__list_tasks", input: {} },
    write(outcomePath, `Status: done\n\nMerged, using ${KEY}.`),
    { text: "Done." },
  ]);
  expect(existsSync(outcomePath)).toBe(false);
  expect(await desk.reports(brief)).toMatchObject([
    { status: "done", summary: "Merged, using [masked GitHub token]." },
  ]);
});

test("an agent that reports by itself is not asked, and git vouches for its files", async ({ desk }) => {
  const brief = await desk.brief();
  const work = bash("echo a > a.ts && git add a.ts && git commit -qm 'Add a' && echo b > b.ts");
  const report = save(brief.id, { files: ["a.ts", "b.ts", "README.md"] });
  await desk.turn(brief.prompt, [work, report, { text: "Done." }], { args: ["--allowedTools", "Bash"] });
  const [{ evidence }] = await desk.reports(brief);
  expect(evidence.files.map(({ verdict }) => verdict)).toEqual(["changed", "changed", "not_changed"]);
  expect(evidence).toMatchObject({ branch: "main", commits: [{ subject: "Add a" }] });

  await desk.turn("Tidy it.", [write(desk.file("c.ts"), "c"), { text: "Tidied." }], {
    args: ["-c"],
    mode: "acceptEdits",
  });
  expect((await desk.reports(brief))[1]).toMatchObject({ confirmed: false, summary: "Tidied." });
  expect((await desk.brief("Next.", "--task", brief.task)).prompt).toContain("Work went on after the last report");
});

test("a file that was changed in a worktree made during the turn is not called unchanged", async ({ desk }) => {
  const brief = await desk.brief();
  const enter = { tool: "EnterWorktree", input: { name: "carts" } };
  const steps = [
    enter,
    bash("echo a >> README.md"),
    save(brief.id, { files: ["README.md", "b.ts"] }),
    { text: "Done." },
  ];
  await desk.turn(brief.prompt, steps, { args: ["--allowedTools", "Bash,EnterWorktree"] });
  const [{ evidence }] = await desk.reports(brief);
  expect(evidence.files.map(({ verdict }) => verdict)).toEqual(["unknown", "not_changed"]);
});

test("an agent that never reports leaves its first answer, masked and unconfirmed, also with no transcript", async ({
  desk,
}) => {
  const brief = await desk.brief();
  const steps = [{ text: `I merged them with ${KEY}.` }, { text: "No." }];
  await desk.turn(brief.prompt, steps, { args: ["--no-session-persistence"] });
  expect(await desk.reports(brief)).toMatchObject([
    { confirmed: false, summary: "I merged them with [masked GitHub token]." },
  ]);
  expect(await desk.stateOf(brief)).toBe("no_report");
});

test("a brief waits through plan mode and a question, and then needs a report of its own", async ({ desk }) => {
  const brief = await desk.brief();
  await desk.turn(brief.prompt, [{ text: "A plan." }], { mode: "plan" });
  const question = save(brief.id, { status: "question", open: ["Which coupon wins?"] });
  await desk.turn("Go ahead.", [{ text: "Hm." }, question, { text: "Which?" }], { args: ["-c"] });
  expect(await desk.stateOf(brief)).toBe("question");
  await desk.turn("The newer.", [{ text: "Done." }, save(brief.id), { text: "Done." }], { args: ["-c"] });
  expect((await desk.reports(brief)).map(({ status }) => status)).toEqual(["question", "done"]);
});

for (const ends of ["before", "after"]) {
  test(`a brief is asked for once its subagent's result is in, when that ends ${ends} the first stop`, async ({
    desk,
  }) => {
    const brief = await desk.brief();
    const isParent = (body) => JSON.stringify(body.messages).includes(brief.id);
    const isQueued = () =>
      globSync(".claude/projects/*/*.jsonl", { cwd: desk.machine.home }).some((path) =>
        readFileSync(join(desk.machine.home, path), "utf8").includes("<task-id>"),
      );
    const hasStopped = () => readHookLog(desk.machine.support).some(({ moment }) => moment === "stop");
    const input = { description: "Count", prompt: "Count.", subagent_type: "general-purpose", run_in_background: true };
    const waiting = { text: "Waiting.", until: ends === "before" && until(isQueued) };
    const parent = [{ tool: "Agent", input }, waiting, { text: "Done." }, save(brief.id), { text: "Saved." }];
    const subagent = { text: "Two.", until: ends === "before" ? desk.requested(3) : until(hasStopped) };
    await desk.turn(brief.prompt, [...parent.map((step) => ({ ...step, when: isParent })), subagent]);
    expect(desk.askedAfter()).toEqual(["Done."]);
  });
}

test("a brief from another machine is adopted from its prompt", async ({ desk }) => {
  const brief = await desk.brief();
  for (const folder of ["memory", "inbox", "state/briefs"])
    rmSync(join(desk.machine.support, folder), { recursive: true });
  await desk.turn(brief.prompt, [{ text: "Done." }, save(brief.id), { text: "Done." }]);
  expect(await desk.json("show", brief.id)).toMatchObject({
    text: "Merge guest carts at sign-in.",
    reports: [{ confirmed: true }],
  });
});

test("/brief files a brief, and the next one joins the session's task and gets its note", async ({ desk }) => {
  const latest = () => [...desk.heard().matchAll(/Debrief brief (b-[\w-]+)/g)].at(-1)[1];
  const report = (fields) => ({
    tool: save("").tool,
    get input() {
      return save(latest(), fields).input;
    },
  });
  const words = "Merge the carts; $(touch pwned) !`touch pwned`";
  await desk.turn(`/brief ${words}`, [{ text: "Done." }, report({ decided: ["Higher wins."] }), { text: "Done." }]);
  expect(desk.heard()).toContain("Merge the carts");
  await desk.turn("/brief Now coupons", [report({}), { text: "Done." }], { args: ["-c"] });
  expect(desk.heard()).toMatch(/Decided:\n- Higher wins/);
  await desk.turn("/debrief", [{ text: "Bye." }, report({ summary: "Closing." }), { text: "Bye." }], { args: ["-c"] });

  const [task, ...others] = await desk.json("tasks");
  const { briefs } = await desk.json("show", task.id);
  expect(briefs.map(({ text, reports }) => [text, reports.length])).toEqual([
    [words, 1],
    ["Now coupons", 2],
  ]);
  expect([others, existsSync(desk.file("pwned"))]).toEqual([[], false]);

  await desk.turn("Rename the footer.", [{ text: "Renamed." }]);
  await desk.turn("/debrief", [report({ files: ["README.md"] }), { text: "Saved." }], { args: ["-c"] });
  expect(await desk.json("show", latest())).toMatchObject({
    text: "Rename the footer.",
    reports: [{ evidence: { files: [{ verdict: "unknown" }] } }],
  });
});

test("the user's own /brief command files nothing", async ({ desk }) => {
  desk.machine.write(desk.file(".claude/commands/brief.md"), "Be brief about $ARGUMENTS");
  await desk.turn("/brief the cart", [{ text: "Short." }]);
  expect(await desk.json("tasks")).toEqual([]);
});

test("attachments reach the model with no permission prompt", async ({ desk }) => {
  const image = desk.machine.write(join(desk.machine.root, "the shot.png"), Buffer.from(PIXEL, "base64"));
  const log = desk.machine.write(join(desk.machine.root, "crash.log"), "TypeError in computeTotal");
  const brief = await desk.brief("Fix this.", "--attach", image, "--attach", log);
  const read = { tool: "Read", input: { file_path: /@"(.*png)"/.exec(brief.prompt)[1] } };
  await desk.turn(brief.prompt, [read, save(brief.id), { text: "Done." }]);
  const first = JSON.stringify(desk.model.turns()[0].body.messages);
  expect(first).toContain('"media_type":"image/png"');
  expect(first).toContain("TypeError in computeTotal");
});

test("a brief that is too long for a link reaches the model by reference, and gets its report", async ({ desk }) => {
  const brief = await desk.brief(`Merge the carts.\n${"Mind the coupons.\n".repeat(600)}The last wish.`);
  const memory = openMemory({ home: desk.machine.support });
  const prompt = linkPrompt(memory, brief.id, ({ length }) => length <= 5000);
  memory.close();
  expect(prompt).not.toContain("The last wish.");
  await desk.turn(prompt, [{ text: "Done." }, save(brief.id), { text: "Done." }]);
  expect(desk.heard()).toContain("The last wish.");
  expect(await desk.reports(brief)).toMatchObject([{ confirmed: true }]);
});

test("when Node was removed, the hook and the server run on the app's own runtime", async ({ desk }) => {
  test.skip(lacks("Electron", electronProgram));
  const [{ name, content }] = launcherFiles(process.platform, ["/gone/nvm/node", electronProgram]);
  desk.machine.write(join(desk.machine.support, "bin", name), content);
  const brief = await desk.brief("A long brief. ".repeat(6000));
  await desk.turn(brief.prompt, [{ text: "Done." }, save(brief.id), { text: "Done." }]);
  expect(await desk.reports(brief)).toMatchObject([{ confirmed: true }]);
});
