import { filesHolding, testStore } from "@debrief/testing/store";
import { describe, expect, test } from "vitest";
import {
  addLine,
  addRule,
  deleteBrief,
  deleteTask,
  editLine,
  forgetLine,
  forgetRule,
  getBrief,
  getTask,
  listTasks,
  mergeTask,
  moveBrief,
  openMemory,
  renameTask,
  saveReport,
  unmergeTask,
} from "./index.ts";

describe("what is forgotten leaves the support folder, index included:", () => {
  test("a line, with its repetitions and edits", () => {
    const { work, memory, note, home, brief } = testStore();
    const { task } = work({ summary: "Carts merge.", decided: ["Use zanzibar", "Keep this"] });
    work({ summary: "Again.", decided: ["use zanzibar."] }, task);
    const { id } = note(task).decided[0];
    editLine(memory, task, id, "Use zanzibar everywhere");
    expect(note(task).decided[0].text).toBe("Use zanzibar everywhere");
    forgetLine(memory, task, id);
    expect(filesHolding(home, "zanzibar")).toEqual([]);
    expect(note(task).decided.map(({ text }) => text)).toEqual(["Keep this"]);
    expect(brief("Go on", { task }).prompt).not.toContain("zanzibar");
  });

  test("where it stands, while another process has the index open", () => {
    const { work, memory, note, home } = testStore();
    const { task } = work({ summary: "The first step." });
    work({ summary: "The zanzibar step." }, task);
    const other = openMemory({ home });
    expect(listTasks(other)[0].gist).toContain("zanzibar");
    forgetLine(memory, task, note(task).stands.id);
    expect(filesHolding(home, "zanzibar")).toEqual([]);
    expect(listTasks(other)[0].gist).toBe("The first step.");
    other.close();
  });

  test("a task, with its briefs, reports, attachments, title and an unread outcome.md", () => {
    const { brief, work, memory, home, machine } = testStore();
    const kept = work({ summary: "Stays." });
    const attachments = [{ name: "log.txt", bytes: Buffer.from("zanzibar"), text: "zanzibar" }];
    const { id, task, outcomePath } = brief("Fix zanzibar", { attachments });
    saveReport(home, id, { summary: "Fixed zanzibar." });
    renameTask(memory, task, "On zanzibar");
    addLine(memory, task, "open", "Tell zanzibar");
    deleteTask(memory, task);
    machine.write(outcomePath, "A late word on zanzibar");
    expect(listTasks(memory).map(({ id }) => id)).toEqual([kept.task]);
    expect(filesHolding(home, "zanzibar")).toEqual([]);
    expect(() => saveReport(home, id, { summary: "Late." })).toThrow("was deleted");
  });

  test("one brief, with the lines and the title that came from it", () => {
    const { work, memory, home } = testStore();
    const first = work({ decided: ["Use zanzibar"] }, undefined, "Try zanzibar");
    work({ decided: ["Use files"] }, first.task, "Try files");
    deleteBrief(memory, first.id);
    expect(getTask(memory, first.task)).toMatchObject({
      title: "Try files",
      note: { decided: [{ text: "Use files" }] },
    });
    expect(filesHolding(home, "zanzibar")).toEqual([]);
  });

  test("a rule", () => {
    const { brief, memory, home } = testStore();
    const { project } = getTask(memory, brief().task);
    const rule = addRule(memory, project, "Always use zanzibar");
    expect(brief().prompt).toContain("zanzibar");
    forgetRule(memory, project, rule);
    expect(filesHolding(home, "zanzibar")).toEqual([]);
  });
});

test("merged tasks share a note, answer to both ids, and come apart again", () => {
  const { work, memory, note, brief } = testStore();
  const [carts, coupons] = [work({ decided: ["Carts"] }), work({ decided: ["Coupons"] })];
  mergeTask(memory, coupons.task, carts.task);
  expect(listTasks(memory)).toHaveLength(1);
  expect(note(coupons.task).decided.map(({ text }) => text)).toEqual(["Coupons", "Carts"]);
  expect(brief("More", { task: coupons.task }).task).toBe(carts.task);
  unmergeTask(memory, coupons.task);
  expect(note(coupons.task).decided.map(({ text }) => text)).toEqual(["Coupons"]);
  expect(getTask(memory, carts.task).briefs).toHaveLength(2);
});

test("a moved brief takes its lines along, with the user's edits of them", () => {
  const { work, memory, note } = testStore();
  const [from, to] = [work({ decided: ["Carts"] }), work({ decided: ["Coupons"] })];
  editLine(memory, from.task, note(from.task).decided[0].id, "Guest carts");
  moveBrief(memory, from.id, to.task);
  expect(note(to.task).decided.map(({ text }) => text)).toEqual(["Coupons", "Guest carts"]);
  expect(listTasks(memory).map(({ id }) => id)).toEqual([to.task]);
  moveBrief(memory, from.id, from.task);
  expect(getBrief(memory, from.id).task).toBe(from.task);
});

test("an edit that cannot be made names the cause", () => {
  const { brief, memory, machine } = testStore();
  const [here, there] = [brief(), brief("Other", { folder: machine.repository("billing") })];
  const { project } = getTask(memory, here.task);
  expect(() => mergeTask(memory, here.task, here.task)).toThrow("into itself");
  expect(() => mergeTask(memory, here.task, there.task)).toThrow("different projects");
  expect(() => moveBrief(memory, here.id, there.task)).toThrow("different projects");
  expect(() => moveBrief(memory, here.id, "t-270102-000000000")).toThrow("There is no task");
  expect(() => forgetLine(memory, here.task, "../../x")).toThrow("has no line");
  expect(() => renameTask(memory, here.task, " ")).toThrow("needs some words");
  expect(() => addRule(memory, project, "long ".repeat(250))).toThrow("1,000 characters");
});

test("the title of a task that a move left empty goes when the moved brief is deleted", () => {
  const { brief, memory, home } = testStore();
  const [kept, moved] = [brief(), brief("Rotate the keys")];
  renameTask(memory, moved.task, "The zanzibar plan");
  moveBrief(memory, moved.id, kept.task);
  deleteBrief(memory, moved.id);
  expect(filesHolding(home, "zanzibar")).toEqual([]);
  expect(listTasks(memory)).toMatchObject([{ id: kept.task }]);
});
