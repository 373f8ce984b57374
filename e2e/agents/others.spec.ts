// The real Codex and Gemini CLIs.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readHookLog } from "@debrief/hook";
import { hasTmux, inTerminal, lacks, runCodex, runGemini, setUpGemini, until } from "@debrief/testing";
import { expect } from "@playwright/test";
import { ASK, save, test } from "./desk.ts";

const report = (brief, fields) => ({ ...save(brief.id, fields), tool: "save_outcome" });
const asksIn = ({ requests }) => requests.at(-1).split(ASK).length - 1;

test.beforeEach(async ({ desk }) => {
  setUpGemini(desk.machine);
  for (const agent of ["codex", "gemini"]) await desk.debrief("connect", "--agent", agent);
});

test("one task passes from Claude Code to Codex to Gemini, and each is asked once", async ({ desk }) => {
  const { machine, cwd } = desk;
  const first = await desk.brief();
  const fields = { decided: ["Higher quantity wins."], open: ["Coupons."] };
  await desk.turn(first.prompt, [{ text: "Done." }, save(first.id, fields), { text: "Done." }]);

  const second = await desk.brief("Now coupons.", "--task", first.task);
  const steps = (brief, decision) => [{ text: "Done." }, report(brief, { decided: [decision] }), { text: "Done." }];
  const codex = await runCodex(machine, cwd, second.prompt, steps(second, "The newer coupon wins."));
  expect([codex.requests.length, asksIn(codex)], codex.stderr).toEqual([3, 1]);
  expect(codex.requests[0]).toContain("Higher quantity wins.");
  expect(codex.requests[1]).toContain("original answer again");

  const third = await desk.brief("Now gift cards.", "--task", first.task);
  const gemini = await runGemini(machine, cwd, third.prompt, steps(third, "Gift cards add up."));
  expect([gemini.requests.length, asksIn(gemini)], gemini.stderr).toEqual([3, 1]);
  expect(gemini.requests[0]).toContain("The newer coupon wins.");

  const { briefs, note } = await desk.json("show", first.task);
  expect(briefs.map(({ deliveries }) => deliveries.map(({ agent }) => agent))).toEqual([
    ["claude"],
    ["codex"],
    ["gemini"],
  ]);
  expect(note.decided.map(({ text }) => text)).toEqual([
    "Gift cards add up.",
    "The newer coupon wins.",
    "Higher quantity wins.",
  ]);

  const later = await runGemini(machine, cwd, "What is left?", [{ text: "Coupons." }]);
  expect(later.requests).toEqual([expect.stringContaining("Gift cards add up.")]);
});

test("Gemini is asked once, though its flag resets after a tool call and our ask comes back as a prompt", async ({
  desk,
}) => {
  const brief = await desk.brief();
  const steps = [{ text: "All merged." }, { tool: "list_tasks", input: {} }, { text: "No report." }];
  const gemini = await runGemini(desk.machine, desk.cwd, brief.prompt, steps);
  expect([gemini.requests.length, asksIn(gemini)], gemini.stderr).toEqual([3, 1]);
  expect(gemini.stdout).toContain("All merged.");
  expect(await desk.reports(brief)).toMatchObject([{ confirmed: false, summary: "All merged." }]);
});

test("a brief inside a file that Gemini attaches is not a brief of that turn", async ({ desk }) => {
  const brief = await desk.brief();
  desk.machine.write(desk.file("old.md"), brief.prompt);
  const gemini = await runGemini(desk.machine, desk.cwd, "What is in @old.md ?", [{ text: "An old brief." }]);
  expect(gemini.requests[0], gemini.stderr).toContain(brief.id);
  expect([asksIn(gemini), await desk.stateOf(brief)]).toEqual([0, "draft"]);
});

test("Gemini's prompt is not blocked when Debrief is gone", async ({ desk }) => {
  const brief = await desk.brief();
  rmSync(join(desk.machine.support, "bin"), { recursive: true });
  const gemini = await runGemini(desk.machine, desk.cwd, brief.prompt, [{ text: "Still here." }]);
  expect([gemini.code, gemini.requests.length, gemini.stdout]).toEqual([0, 1, expect.stringContaining("Still here.")]);
});

test("a Codex subagent's prompt does not end the brief", async ({ desk }) => {
  const brief = await desk.brief();
  const isParent = (request) => request.includes(brief.id);
  const spawn = {
    native: { namespace: "multi_agent_v1", name: "spawn_agent" },
    input: { message: "Count the carts." },
  };
  const parent = [spawn, { text: "Done." }, report(brief), { text: "Done." }].map((step) => ({
    ...step,
    when: isParent,
  }));
  const codex = await runCodex(desk.machine, desk.cwd, brief.prompt, parent);
  expect(
    codex.requests.filter((request) => !isParent(request)),
    codex.stderr,
  ).toEqual([expect.stringContaining("Count the carts.")]);
  expect(asksIn({ requests: codex.requests.filter(isParent) })).toBe(1);
  expect(await desk.reports(brief)).toMatchObject([{ confirmed: true }]);
});

test("a brief waits in Codex's plan mode, and the next turn continues it", async ({ desk }) => {
  test.skip(lacks("tmux", hasTmux));
  const brief = await desk.brief();
  // Codex also asks the model for a title.
  const when = (request) => request.includes("mcp__debrief");
  const answers = [{ text: "Hi there." }, { text: "A plan." }, { text: "Merged." }, report(brief), { text: "Saved." }];
  const steps = answers.map((step) => ({ ...step, when }));
  const stops = () => readHookLog(desk.machine.support).filter(({ moment }) => moment === "stop");
  await inTerminal("codex", { ...desk, prompt: "Hello.", steps }, async ({ sees, press, paste, screen }, requests) => {
    const isIdle = () => !screen().includes("to interrupt");
    await sees("Hi there.");
    for (const [round, prompt] of [brief.prompt, "Go ahead."].entries()) {
      await until(isIdle, screen);
      press("BTab");
      await until(() => screen().includes("Plan mode (") === (round === 0), screen);
      paste(prompt);
      await sees(prompt.slice(0, 9));
      press("Enter");
      await until(() => stops().length > round, screen);
    }
    await sees("Saved.");
    expect(requests.filter((request) => request.includes(ASK))).toEqual([
      expect.stringContaining("Go ahead."),
      expect.stringContaining("Go ahead."),
    ]);
  });
});

test("until the user trusts the hooks, Codex is not asked but can still report", async ({ desk }) => {
  const brief = await desk.brief();
  const codex = await runCodex(desk.machine, desk.cwd, brief.prompt, [report(brief), { text: "Done." }], {
    trusted: false,
  });
  expect(await desk.json("show", brief.id), codex.stderr).toMatchObject({
    deliveries: [],
    reports: [{ confirmed: true }],
  });
});

for (const agent of ["codex", "gemini"]) {
  for (const [ending, fails] of [
    ["Esc", "silently"],
    ["an API error", "loudly"],
  ]) {
    test(`the UI of ${agent} gets the open task at start, and after ${ending} its brief shows No report`, async ({
      desk,
    }) => {
      test.skip(lacks("tmux", hasTmux));
      const earlier = await desk.brief();
      desk.machine.write(earlier.outcomePath, "Half done.\n\n## Open\n- Which coupon wins?");
      const brief = await desk.brief("Rename the footer.");
      await inTerminal(
        agent,
        { ...desk, prompt: brief.prompt, steps: Array(5).fill({ fails }) },
        async (terminal, requests) => {
          await until(() => requests.length, terminal.screen);
          expect(requests.join().includes("Which coupon wins?")).toBe(true);
          if (ending === "Esc") {
            expect(await desk.stateOf(brief)).toBe("working");
            terminal.press("Escape");
          }
          await expect.poll(() => desk.stateOf(brief)).toBe("no_report");
          if (agent === "gemini" && fails === "loudly") await until(() => readHookLog(desk.machine.support).length > 1);
          expect(await desk.reports(brief)).toEqual([]);
          expect(readHookLog(desk.machine.support).filter(({ decision }) => decision.startsWith("Asked"))).toEqual([]);
        },
      );
    });
  }
}
