import { join } from "node:path";
import { filesHolding, testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import * as store from "./index.ts";

function twoProjects() {
  const made = testStore({ remote: "git@example.com:shop/storefront.git" });
  const folder = made.machine.repository("billing", "git@example.com:shop/billing.git");
  const [shop, billing] = [made.folder, folder].map((place) => store.projectAt(made.memory, place).id);
  const tasksOf = (project) =>
    store.listTasks(made.memory, { project, sort: "title" }).map(({ id }) => store.getTask(made.memory, id));
  return {
    ...made,
    shop,
    billing,
    bill: (text, more = {}) => made.brief(text, { folder, ...more }),
    link: () => store.linkProjects(made.memory, billing, shop),
    unlink: () => store.linkProjects(made.memory, billing, null),
    tasks: () => [shop, billing].map(tasksOf),
    texts: () => [shop, billing].map((id) => tasksOf(id).map(({ briefs }) => briefs.map(({ text }) => text))),
  };
}

test("unlinking gives each project its own tasks back, whichever way they were merged or their briefs moved", () => {
  const { memory, brief, bill, link, unlink, tasks } = twoProjects();
  const [old, invoices, refunds, tax] = ["Old bills", "Invoices", "Refunds", "Tax"].map((text) => bill(text));
  const [carts, coupons, footer] = ["Carts", "Coupons", "Footer"].map((text) => brief(text));
  store.mergeTask(memory, tax.task, invoices.task);
  for (const { task } of [old, invoices, coupons, footer]) store.renameTask(memory, task, `Title of ${task}`);
  for (const { task } of [invoices, footer]) store.addLine(memory, task, "open", `Line of ${task}`);
  const before = tasks();
  link();
  store.mergeTask(memory, invoices.task, carts.task);
  store.mergeTask(memory, coupons.task, refunds.task);
  store.moveBrief(memory, old.id, footer.task);
  expect(store.listTasks(memory)).toHaveLength(3);
  unlink();
  expect(tasks()).toEqual(before);
});

test("what was added to a merged task stays with the one that it was merged into", () => {
  const { memory, brief, bill, link, unlink, texts, home, billing } = twoProjects();
  const [invoices, carts] = [bill("Invoices"), brief("Carts")];
  link();
  store.mergeTask(memory, invoices.task, carts.task);
  brief("More carts", { task: invoices.task });
  unlink();
  expect(texts()).toEqual([[["Carts", "More carts"]], [["Invoices"]]]);
  expect(filesHolding(join(home, "memory", billing), "arts")).toEqual([]);
});

test("a brief whose earlier task now belongs to the other project gets a task of its own", () => {
  const { memory, brief, bill, link, unlink, texts } = twoProjects();
  const [invoices, tax, carts] = [bill("Invoices"), bill("Tax"), brief("Carts")];
  link();
  store.moveBrief(memory, carts.id, invoices.task);
  store.moveBrief(memory, tax.id, carts.task);
  unlink();
  expect(texts()).toEqual([[["Carts"]], [["Invoices"], ["Tax"]]]);
});

test("every machine parts the tasks, also one that merged them before it heard of the unlinking", async () => {
  const [a, b] = [twoProjects(), twoProjects()];
  const url = join(a.machine.root, "memory.git");
  a.machine.git(a.machine.root, "init", "-q", "--bare", url);
  const choice = { url, all: true, projects: [], attachments: false, automatic: false };
  for (const { memory } of [a, b]) await store.agreeToSync(memory, choice);
  async function sync(...machines) {
    for (const { memory } of machines) await store.syncRemote(memory, url);
  }
  const [invoices, refunds, tax] = ["Invoices", "Refunds", "Tax"].map((text) => a.bill(text));
  const carts = a.brief("Carts");
  const before = a.tasks();
  a.link();
  store.mergeTask(a.memory, invoices.task, carts.task);
  await sync(a);
  // A sync of one project also takes a link to another that the remote shares.
  expect(await store.syncRemote(b.memory, url, { only: b.shop })).toMatchObject({ skipped: [] });
  expect(b.tasks()).toEqual(a.tasks());
  a.unlink();
  store.mergeTask(b.memory, refunds.task, carts.task);
  store.moveBrief(b.memory, tax.id, carts.task);
  await sync(b, a, b);
  expect([a.tasks(), b.tasks()]).toEqual([before, before]);
});
