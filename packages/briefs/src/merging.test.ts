// `memory/` under plain git, with none of Debrief's own sync.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesHolding, testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { deleteTask, editLine, forgetLine, getTask, listTasks, mergeTask, saveReport, storeProblems } from "./index.ts";

function twoMachines(prepare) {
  const [one, other] = [1, 2].map(() => testStore({ remote: "git@example.com:shop/storefront" }));
  const prepared = prepare(one);
  const folder = (store) => join(store.home, "memory");
  const git = (store, ...args) => store.machine.git(folder(store), ...args);
  const commit = (store) => [git(store, "add", "-A"), git(store, "commit", "-q", "--allow-empty", "-m", "Memory")];
  git(one, "init", "-qb", "main");
  commit(one);
  cpSync(folder(one), folder(other), { recursive: true });
  const tasksOf = ({ memory }) => listTasks(memory, { sort: "title" }).map(({ id }) => getTask(memory, id));
  /** Merges both ways, and returns the tasks that both machines then have. */
  function merge() {
    for (const store of [one, other]) commit(store);
    git(one, "pull", "-q", "--no-rebase", "--no-edit", folder(other), "main");
    git(other, "pull", "-q", "--no-rebase", "--no-edit", folder(one), "main");
    expect(tasksOf(one)).toEqual(tasksOf(other));
    expect([...storeProblems(one.memory), ...storeProblems(other.memory)]).toEqual([]);
    return tasksOf(one);
  }
  return { one, other, merge, prepared };
}

test("two machines forget neighbouring lines of one report, and each adds a report", () => {
  const { one, other, merge, prepared } = twoMachines(({ work }) => work({ decided: ["Alpha", "Bravo", "Charlie"] }));
  [one, other].forEach(({ memory, note, home }, place) => {
    forgetLine(memory, prepared.task, note(prepared.task).decided[place].id);
    saveReport(home, prepared.id, { summary: `From machine ${place}.` });
  });
  const [task] = merge();
  expect(task.note.decided.map(({ text }) => text)).toEqual(["Charlie"]);
  expect(task.briefs[0].reports).toHaveLength(3);
});

test("two tasks that are merged into each other become one", () => {
  const { one, other, merge, prepared } = twoMachines(({ brief }) => [brief("Carts").task, brief("Coupons").task]);
  mergeTask(one.memory, prepared[0], prepared[1]);
  mergeTask(other.memory, prepared[1], prepared[0]);
  expect(merge().map(({ briefs }) => briefs.length)).toEqual([2]);
});

test("a deletion wins over a report made meanwhile, and spares a brief filed meanwhile", () => {
  const { one, other, merge, prepared } = twoMachines(({ work }) => work({ decided: ["Use zanzibar"] }));
  deleteTask(one.memory, prepared.task);
  saveReport(other.home, prepared.id, { summary: "More zanzibar." });
  other.brief("A new request", { task: prepared.task });
  expect(merge()).toMatchObject([{ title: "A new request", note: { stands: null, decided: [] } }]);
  expect([one, other].flatMap(({ home }) => filesHolding(home, "zanzibar"))).toEqual([]);
});

test("an edit comes after what its author saw, though that came from a clock a year ahead", () => {
  const { other, merge, prepared } = twoMachines(({ work, home }) => {
    const filed = work({ decided: ["Lower"] });
    const [file] = filesHolding(join(home, "memory"), "Lower");
    const path = join(home, "memory", file);
    const record = JSON.parse(readFileSync(path, "utf8"));
    const order = record.order + 365 * 86_400_000;
    writeFileSync(path, JSON.stringify({ ...record, order, at: new Date(order).toISOString() }));
    return filed;
  });
  editLine(other.memory, prepared.task, other.note(prepared.task).decided[0].id, "Higher");
  other.work({ summary: "The later report." }, prepared.task);
  expect(merge()[0].note).toMatchObject({ decided: [{ text: "Higher" }], stands: { text: "The later report." } });
});
