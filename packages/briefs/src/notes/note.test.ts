import { testStore } from "@debrief/testing/store";
import { describe, expect, test } from "vitest";
import {
  acceptReport,
  addLine,
  addRule,
  deliver,
  editLine,
  getTask,
  handOff,
  keepAnswer,
  LIMITS,
  listTasks,
  noteText,
  saveReport,
  setLineClosed,
  setTaskDone,
} from "../index.ts";

const live = (lines) => lines.filter(({ closed }) => !closed).map(({ text }) => text);

describe("a note", () => {
  test("adds up the reports, and each line names its brief", () => {
    const { work, note } = testStore();
    const first = work({ summary: "Carts merge.", decided: ["Keep the higher quantity."], open: ["Which coupon?"] });
    const second = work({ summary: "Coupons are next.", decided: ["Merge on the server."] }, first.task);
    expect(note(first.task)).toMatchObject({
      stands: { text: "Coupons are next.", brief: { id: second.id, number: 2 } },
      open: [{ text: "Which coupon?", brief: { id: first.id, number: 1 } }],
      decided: [{ text: "Merge on the server." }, { text: "Keep the higher quantity." }],
    });
  });

  test("is carried by the next brief, after the user's words and before the request", () => {
    const { work, brief, memory } = testStore();
    const { task } = work({ summary: "Carts merge.", decided: ["Keep the higher quantity."] });
    addRule(memory, getTask(memory, task).project, "Never edit generated files.");
    const { prompt, id, outcomePath } = brief("Now the coupons", { task });
    expect(prompt).toMatch(/^Now the coupons\n.*Never edit generated files.*Keep the higher quantity/s);
    const request = prompt.split("\n").at(-1);
    for (const part of [id, "save_outcome", outcomePath]) expect(request).toContain(part);
    expect(request.length).toBeLessThanOrEqual(600);
  });

  test("shows a repeated line once, and a report closes it by its id", () => {
    const { work, note } = testStore();
    const { task } = work({ open: ["Which coupon wins?", "Add a test"] });
    work({ open: ["add  a test."] }, task);
    expect(live(note(task).open)).toEqual(["Add a test", "Which coupon wins?"]);
    work({ summary: "Tested.", closes: [note(task).open[0].id] }, task);
    expect(live(note(task).open)).toEqual(["Which coupon wins?"]);
  });

  test("cannot be closed by a report on another task", () => {
    const { work, note } = testStore();
    const { task } = work({ open: ["Which coupon wins?"] });
    work({ summary: "Elsewhere.", closes: [note(task).open[0].id] });
    expect(live(note(task).open)).toEqual(["Which coupon wins?"]);
  });

  test("takes nothing from a brief that was only discussed", () => {
    const { work, note } = testStore();
    const { task } = work({ status: "not_worked", summary: "Talked.", decided: ["Use Redis"], open: ["All of it"] });
    expect(note(task)).toEqual({ stands: null, open: [], decided: [], wentOn: false });
  });

  test("takes nothing from an unconfirmed report until the user accepts it", () => {
    const { brief, home, memory, note } = testStore();
    const { id, task } = brief();
    const report = keepAnswer(home, id, "I merged the carts.\n## Decided\n- Drop the database");
    expect(getTask(memory, task)).toMatchObject({ state: "no_report", note: { stands: null, decided: [] } });
    acceptReport(memory, id, report);
    expect(note(task).stands.text).toContain("I merged the carts.");
  });

  test("says that work went on, until the next report", () => {
    const { work, home, brief } = testStore();
    const { id, task } = work({ summary: "Carts merge." });
    keepAnswer(home, id, "Also renamed it.", { followUp: true });
    expect(brief("More", { task }).prompt).toContain("Work went on after the last report");
    work({ summary: "All done." }, task);
    expect(brief("More", { task }).prompt).not.toContain("Work went on");
  });

  test("carries the user's edits and additions, and not what they ticked", () => {
    const { work, memory, note, brief } = testStore();
    const { task } = work({ decided: ["Keep the lower quantity."], open: ["Write the migration"] });
    editLine(memory, task, note(task).decided[0].id, "Keep the higher quantity.");
    setLineClosed(memory, task, note(task).open[0].id, true);
    addLine(memory, task, "open", "Ask legal");
    const { prompt } = brief("Go on", { task });
    expect(prompt).toMatch(/Ask legal \[.*added by the user\].*higher quantity\. \[.*edited by the user\]/s);
    expect(prompt).not.toMatch(/lower quantity|migration/);
  });

  test("over budget keeps what is open and newest, and says how to get the rest", () => {
    const { work, memory } = testStore();
    const { task } = work({ summary: "s".repeat(9000), open: ["The oldest open item"] });
    for (let round = 0; round < 60; round++) work({ decided: [`Decision ${round} ${"why ".repeat(30)}`] }, task);
    const text = noteText(getTask(memory, task));
    expect(text.length).toBeLessThanOrEqual(LIMITS.noteChars);
    expect(text).toMatch(/The oldest open item.*Decision 59 .*get_task/s);
    expect(text).not.toContain("Decision 0 ");
    expect(handOff(getTask(memory, task))).toContain("Decision 0 ");
  });
});

test("a task's state follows the last thing that happened", () => {
  const working = new Set<string>();
  const { brief, home, folder, memory, note } = testStore({ working: () => working });
  const { id, task, prompt } = brief();
  const state = () => [listTasks(memory)[0].state, getTask(memory, task).state];
  const expectState = (wanted) => expect(state()).toEqual([wanted, wanted]);
  expectState("draft");
  deliver(home, { brief: id, agent: "claude", session: "one", folder, prompt });
  working.add(id);
  expectState("working");
  working.clear();
  expectState("no_report");
  saveReport(home, id, { status: "question", open: ["Which coupon wins?"] });
  expectState("question");
  saveReport(home, id, { did: ["Merged the carts"] });
  expectState("open");
  saveReport(home, id, { did: ["Chose the newer coupon"], closes: [note(task).open[0].id] });
  expectState("done");
  setTaskDone(memory, task, false);
  expectState("open");
  expect(getTask(memory, task).briefs[0].reports).toHaveLength(3);
});
