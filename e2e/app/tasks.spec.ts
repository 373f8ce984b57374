import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "@debrief/testing/ui";
import { addReported, addSample, CART, isOnDisk, partsOf } from "./sample.ts";

const DECISION = "Duplicates keep the higher quantity, not the sum.";

test("the lists hold the right tasks, and the timeline shows every report with its evidence", async ({
  machine,
  open,
}) => {
  const { storefront } = await addSample(machine);
  const { page, clipboard } = await open();
  const { rows, row, title, brief, button, line, go, choose } = partsOf(page);

  await expect(rows).toHaveCount(7);
  await expect(row(CART)).toContainText(/Needs your answer.*storefront.*fix\/cart-merge/);
  await expect(page).toHaveTitle("Debrief (3)");
  await expect(
    brief(3)
      .getByRole("listitem")
      .filter({ hasText: /^tests\/cart/ }),
  ).toContainText("not changed in git");
  await expect(
    brief(3)
      .getByRole("listitem")
      .filter({ hasText: /^src\/cart/ }),
  ).toHaveText("src/cart/merge.tschanged in git");
  await button("View cart.png").click();
  await expect(page.getByRole("textbox", { name: "Text read from it" })).toHaveValue("Your cart (0)");
  await page.keyboard.press("Escape");

  await expect(brief(1)).not.toContainText("Carts merge on the server.");
  await line("Merge on the server").getByRole("button", { name: "Brief 1" }).click();
  await expect(brief(1)).toContainText("Carts merge on the server.");

  await expect(brief(2)).toContainText("Unconfirmed");
  await button("Accept").click();
  await expect(brief(2)).not.toContainText("Unconfirmed");
  await expect(brief(2)).toContainText("The reset flow seems");

  await button("Copy hand-off").click();
  await expect.poll(clipboard).toContain(`# ${CART}`);
  await choose("More for brief 2", "Copy resume command");
  await expect.poll(clipboard).toBe(`cd '${storefront}' && codex resume session-1440`);

  await go("Needs you");
  await expect(rows).toHaveText([/Keep the cart/, /Prorate/, /Fix tax.*No report/]);
  await go("Done");
  await expect(rows).toHaveText([/Show shipping/]);
  await go("Working");
  await expect(page.getByText("No agent is working")).toBeVisible();
  await go("billing-api");
  await expect(title).toHaveText("Retry failed invoice webhooks");
  await expect(brief(1)).toContainText(/ruff checkpassed.*pytest -qfailed.*assert 6 == 5/);
  await choose("Order: Recent", "By title");
  await expect(rows).toHaveText([/Fix tax/, /Prorate/, /Retry/]);
});

test("a note's lines are ticked, edited, added, overturned and forgotten, and the next brief follows", async ({
  machine,
  open,
}) => {
  await addSample(machine);
  const { page, clipboard } = await open();
  const { line, button, words, composer } = partsOf(page);
  async function use(text: string, tool: string) {
    await line(text).hover();
    await line(text).getByRole("button", { name: tool }).click();
  }

  await page.getByRole("checkbox", { name: "Test signing in" }).check();
  await use("Merge on the server", "Edit");
  await page.keyboard.type("Merge in the gateway.\n");
  await expect(line("Merge in the gateway.")).toContainText("Brief 1, edited");
  await button("Add a decision").click();
  await page.keyboard.type("Totals are in cents.\n");
  await use("Totals are in cents.", "Overturn");
  await button("Add an open item").click();
  await page.keyboard.type("Ask about gift cards\n");
  await expect(line("Ask about gift cards")).toContainText("You");

  await use(DECISION, "Forget");
  await expect(line(DECISION)).toBeHidden();
  await button("Undo").click();
  await use(DECISION, "Forget");
  await expect(line(DECISION)).toBeHidden();

  await line("which one should win?").getByRole("button", { name: "Answer" }).click();
  await expect(words).toBeFocused();
  await page.keyboard.type("The larger one.");
  await expect(composer.getByRole("radio", { name: CART })).toBeChecked();
  await button("Copy brief").click();
  await expect(composer).toBeHidden();
  const prompt = await clipboard();
  expect(prompt).toMatch(/^> If both carts have a coupon, which one should win\?\n\nThe larger one\./);
  for (const kept of ["Merge in the gateway.", "Ask about gift cards"]) expect(prompt).toContain(kept);
  for (const gone of [DECISION, "Test signing in", "Totals are in cents"]) expect(prompt).not.toContain(gone);
  expect(isOnDisk(machine, DECISION)).toBe(false);
});

test("rename, finish, move, merge and delete can each be undone", async ({ machine, open }) => {
  await addSample(machine);
  const { page } = await open();
  const { rows, row, title, brief, button, choose } = partsOf(page);
  const undo = () => button("Undo").click();
  const pick = (name: string) => page.getByRole("dialog").getByRole("option", { name }).click();

  await choose("More for this task", "Rename task");
  await page.keyboard.type("Carts\n");
  await expect(rows.first()).toContainText(/^Carts/);
  await undo();
  await expect(title).toHaveText(CART);

  await choose("More for this task", "Mark as done");
  await expect(row(CART)).toContainText("Done");
  await undo();
  await expect(row(CART)).toContainText("Needs your answer");

  await choose("More for brief 2", "Move to another task…");
  await pick("A new task");
  await expect(title).toContainText("Find out why");
  await expect(rows).toHaveCount(8);
  await undo();
  await expect(brief(2)).toContainText("Find out why");

  await choose("More for this task", "Merge into another task…");
  await page.keyboard.type("payment");
  await pick("Rework checkout");
  await expect(rows).toHaveCount(6);
  await expect(brief(4)).toContainText("After I sign in");
  await undo();
  await expect(title).toHaveText(CART);
  await expect(rows).toHaveCount(7);

  await choose("More for brief 2", "Delete brief");
  await expect(brief(2)).toBeHidden();
  await undo();
  await expect(brief(2)).toBeVisible();

  await choose("More for this task", "Delete task");
  await expect(title).toHaveText("Retry failed invoice webhooks");
  await expect(rows).toHaveCount(6);
  await undo();
  await expect(title).toHaveText(CART);
  await expect(brief(3)).toBeVisible();
});

test("a deletion is hidden from search, and can be undone from Cmd-K", async ({ machine, open }) => {
  await addSample(machine);
  const { page } = await open();
  const { title, rows, choose } = partsOf(page);
  const palette = page.getByRole("dialog");
  await choose("More for this task", "Delete task");
  await expect(rows).toHaveCount(6);
  await page.keyboard.press("ControlOrMeta+K");
  await palette.getByRole("combobox").fill("coupon");
  await expect(palette).toContainText("Nothing matches");
  await palette.getByRole("combobox").fill("undo");
  await palette.getByRole("option", { name: "Undo last change" }).click();
  await expect(title).toHaveText(CART);
});

test("a deletion leaves the disk when its undo lapses, or when the app quits", async ({ machine, open }) => {
  await addSample(machine);
  const { page, close } = await open();
  const { title, rows, button, choose } = partsOf(page);
  await choose("More for this task", "Delete task");
  await expect(button("Undo")).toBeVisible();
  await expect.poll(() => isOnDisk(machine, "Guests lose their cart")).toBe(false);
  await expect(button("Undo")).toBeHidden();

  await expect(title).toContainText("Retry failed");
  await choose("More for this task", "Delete task");
  await expect(rows).toHaveCount(5);
  await close();
  expect(isOnDisk(machine, "Retry failed")).toBe(false);
});

test("reports show as they arrive, by any route, and the selection and an edit in progress stay put", async ({
  machine,
  open,
}) => {
  const { billing } = await addSample(machine);
  const { page } = await open();
  const { rows, row, title, button } = partsOf(page);
  await button("Add a decision").click();
  await page.keyboard.type("Half a");

  const { outcomePath } = await addReported(
    machine,
    billing,
    "Void duplicate invoices",
    "Status: question\n\nVoid or delete?",
  );
  await expect(rows.first()).toContainText("Void or delete?");
  machine.write(outcomePath, "Status: done\n\nVoided them all.");
  await expect(rows.first()).toContainText("Voided them all.");
  await expect(title).toHaveText(CART);
  await expect(row(CART)).toHaveAttribute("aria-selected", "true");
  await page.keyboard.type(" thought");
  await expect(page.getByRole("textbox")).toHaveValue("Half a thought");
});

test("a long list is drawn a page at a time, and a long task a few briefs at a time", async ({ machine, open }) => {
  const project = machine.repository();
  const at = (minute: number) => new Date(Date.UTC(2024, 0, 1, 0, minute)).toISOString();
  const lines = [
    ...Array.from({ length: 400 }, (_, n) => ({ text: `Chore number ${n}`, created: at(n), project })),
    ...Array.from({ length: 25 }, (_, n) => ({
      text: n === 1 ? "Step with a zebra" : `Step ${n}`,
      created: at(500 + n),
      project,
      task: "long",
    })),
  ];
  await machine.json([
    "import",
    machine.write(join(machine.root, "briefs.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n")),
  ]);
  rmSync(join(machine.support, "index"), { recursive: true });
  const { page } = await open();
  const { rows, row, title, brief, button } = partsOf(page);

  await expect(brief(25)).toBeVisible();
  await expect(brief(15)).toBeHidden();
  await button("Show earlier briefs (15)").click();
  await expect(brief(15)).toBeVisible();

  await page.getByRole("listbox").press("End");
  await expect(title).toHaveText("Chore number 0");
  await expect(row("Chore number 0")).toBeInViewport();
  expect(await rows.count()).toBeLessThan(60);

  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("zebr");
  await page.getByRole("dialog").getByRole("option", { name: "zebra" }).click();
  await expect(brief(2)).toBeInViewport();
  await expect(row("Step 0")).toBeInViewport();
});

test("an idle page asks nothing, however much time passes", async ({ machine, open }) => {
  await addSample(machine);
  const { page } = await open({ only: "browser" });
  const calls: string[] = [];
  await page.clock.install();
  await page.reload();
  await expect(partsOf(page).button("View cart.png").locator("img")).toBeVisible();
  await expect(partsOf(page).button("Memory not connected")).toBeVisible();
  // The core answers in order, so this comes after whatever the page asked as it loaded.
  await page.evaluate(() => fetch(`/call${location.search}`, { method: "POST", body: '{"method":"app.about"}' }));
  page.on("request", (request) => calls.push(request.postDataJSON()?.method));
  await page.clock.runFor("30:00");
  await expect(partsOf(page).row(CART)).toContainText(/3\d min/);
  expect(calls).toEqual([]);
});

test("memory that cannot be read says so, and comes back once it can", async ({ machine, open }) => {
  await addSample(machine);
  const index = join(machine.support, "index");
  rmSync(index, { recursive: true });
  machine.write(index, "a file in the folder's place");
  const { page } = await open();
  await expect(page.getByText("Your memory could not be read")).toBeVisible();
  await expectAccessible(page);
  rmSync(index);
  await page.evaluate(() => document.querySelector("main button")?.click());
  await expect(partsOf(page).title).toHaveText(CART);
});
