import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@debrief/testing/ui";
import { addSample, CART, isOnDisk, partsOf, SCREENSHOT } from "./sample.ts";

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

/** Pastes or drops a file, as the system hands one to the page. */
const handOver = (target, type: "paste" | "drop", name: string, bytes: number[] | number) =>
  target.evaluate(
    (element, [type, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
    },
    [type, name, bytes],
  );

test("Same work? suggests a task but files nothing by itself, and the preview is what gets copied", async ({
  machine,
  open,
}) => {
  const { storefront } = await addSample(machine);
  machine.git(storefront, "worktree", "add", "-q", "-b", "feat/coupons", join(machine.home, "code/coupons"));
  const { page, clipboard } = await open();
  const { button, composer, words, brief, choose } = partsOf(page);

  await button("New brief").click();
  await words.fill("The guest cart badge is wrong after signing in");
  await expect(composer.getByRole("radio").nth(1)).toHaveAccessibleName(new RegExp(CART));
  await expect(composer.getByRole("radio", { name: "New task" })).toBeChecked();
  await composer.getByText(/What the agent will get · about \d+ tokens/).click();
  await expect(composer.locator("pre")).not.toContainText("higher quantity");
  await composer.getByRole("radio", { name: CART }).check();
  await expect(composer.locator("pre")).toContainText("higher quantity");
  await choose("Worktree: fix/cart-merge", "feat/coupons");
  const preview = await composer.locator("pre").textContent();

  await button("Copy brief").click();
  await expect(composer).toBeHidden();
  await expect(brief(4)).toContainText("feat/coupons");
  const anyId = (prompt: string) => prompt.replace(/\bb-[\w-]+/g, "ID");
  expect(anyId(await clipboard())).toBe(anyId(preview));

  await button("New brief").click();
  await expect(words).toBeEmpty();
  await expect(composer.getByRole("radio", { name: "New task" })).toBeChecked();
  await choose("Worktree: feat/coupons", "fix/cart-merge");
  await button("Close").click();

  await expect(page.getByRole("region", { name: "Task", exact: true })).toContainText("~/code/coupons");
  await button("Pick this up").click();
  await expect(button("Worktree: feat/coupons")).toBeVisible();
});

test("a draft with pasted and dropped files survives a crash, and keeps no secret", async ({ machine, open }) => {
  await addSample(machine);
  const first = await open();
  const before = partsOf(first.page);
  await before.button("New brief").click();
  await before.words.fill(`Deploy with ${TOKEN} tonight`);
  await expect(before.composer.getByRole("alert")).toContainText("This holds a secret: GitHub token");
  await handOver(before.words, "paste", "image.png", [...readFileSync(SCREENSHOT)]);
  await handOver(before.words, "drop", "notes.txt", [...Buffer.from("dropped words")]);
  await handOver(before.words, "drop", `${TOKEN}.env`, [...Buffer.from(`GITHUB=${TOKEN}`)]);
  await expect(before.button(/^Remove .*env$/)).toBeVisible();
  await handOver(before.words, "drop", "mistake.txt", [...Buffer.from("the wrong file")]);
  await before.button("Remove mistake.txt").click();
  await expect
    .poll(() => ["notes.txt", "mistake.txt", "the wrong file"].map((text) => isOnDisk(machine, text, "state/draft")))
    .toEqual([true, false, false]);
  expect(isOnDisk(machine, TOKEN, "state/draft")).toBe(false);
  await first.crash();

  const { page, clipboard } = await open();
  const { button, words, composer, choose } = partsOf(page);
  await button("New brief").click();
  await expect(words).toHaveValue(/^Deploy with .+ tonight$/);
  await choose("More for this brief", "Discard draft");
  await expect(composer).toBeHidden();
  expect(isOnDisk(machine, "dropped words", "state/draft")).toBe(false);
  await button("Undo").click();
  await expect(button("View image.png").locator("img")).toHaveJSProperty("naturalWidth", 480);
  await expect(button("Remove notes.txt")).toBeVisible();

  await button("Copy brief").click();
  await expect(composer).toBeHidden();
  const paths = Array.from((await clipboard()).matchAll(/@"(.+?)"/g), ([, path]) => path);
  const [picture, notes, env] = paths.map((path) => readFileSync(path));
  expect([picture, notes]).toEqual([readFileSync(SCREENSHOT), Buffer.from("dropped words")]);
  expect(String(env)).toMatch(/^GITHUB=\[masked/);
  expect(isOnDisk(machine, "dropped words", "state/draft")).toBe(false);
});

test("a brief or a file past its limit is refused by name, and the draft is kept", async ({ machine, open }) => {
  await addSample(machine);
  const { page } = await open();
  const { button, words, composer, messages } = partsOf(page);
  await button("New brief").click();
  await expect(button("Copy brief")).toBeDisabled();
  await handOver(words, "drop", "film.mov", 25 * 1024 * 1024 + 1);
  await expect(messages).toContainText("film.mov is over the limit of 25 MB");
  await handOver(words, "drop", "clip.mov", 25 * 1024 * 1024);
  await expect(button("Remove clip.mov")).toBeVisible();

  const pasteLines = (lines: number) =>
    words.evaluate((field, lines) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", `${"x".repeat(63)}\n`.repeat(lines));
      field.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
    }, lines);
  await pasteLines(16_385);
  await expect(messages).toContainText("A brief is limited to 1 MB");
  await pasteLines(16_384);
  await expect(composer).toContainText("about 260,000 tokens");
  await words.press("x");
  await expect(composer.getByRole("alert")).toContainText("over the limit of 1 MB");
  await button("Copy brief").click();
  await expect(messages).toContainText("The brief is over the limit of 1 MB");
  await expect(button("Remove clip.mov")).toBeVisible();
});

test("a brief for a browser chat names no local path, and the pasted answer becomes its report", async ({
  machine,
  open,
}) => {
  await addSample(machine);
  const { page, clipboard } = await open();
  const { button, words, composer, line, brief, choose } = partsOf(page);
  await button("Pick this up").click();
  await words.fill("Which coupon rule is fairest?");
  await composer.locator("input[type=file]").setInputFiles(SCREENSHOT);
  await expect(button("Remove cart.png")).toBeVisible();
  await choose("More for this brief", "Copy for a browser chat");
  await expect(composer).toBeHidden();
  const prompt = await clipboard();
  expect(prompt).toMatch(/^Which coupon rule[\s\S]*cart\.png[\s\S]*higher quantity[\s\S]*Status line/);
  for (const local of [machine.root, ".debrief", "save_outcome", "get_task", "closes"])
    expect(prompt).not.toContain(local);

  await brief(4).getByRole("button", { name: "Paste an answer" }).click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill("The larger is fairest.\n\n**Status:** partial\n\n**Decided:**\n1. The larger coupon wins.");
  await button("Save report").click();
  await expect(line("The larger coupon wins.")).toContainText("Brief 4");
});

test("a brief can be written while the core is busy, and joins the draft that was kept", async ({ machine, open }) => {
  await addSample(machine);
  machine.write(join(machine.support, "state/draft/draft.json"), JSON.stringify({ text: "Kept.", attachments: [] }));
  const { page } = await open({ only: "browser" });
  const { button, words } = partsOf(page);
  const busy = Promise.withResolvers<void>();
  await page.route("**/call?*", (route) => busy.promise.then(() => route.continue()));
  await page.reload();
  await button("New brief").click();
  await words.fill("Typed meanwhile.");
  busy.resolve();
  await expect(words).toHaveValue("Kept.\n\nTyped meanwhile.");
  await expect(button("Project: storefront")).toBeVisible();
});

test("a brief that is sent while its files are still being read waits for them", async ({ machine, open }) => {
  await addSample(machine);
  const { page, clipboard } = await open();
  const { button, words, composer, messages } = partsOf(page);
  const dropAndSend = (sizes: Record<string, number>) =>
    words.evaluate((field, sizes) => {
      const dataTransfer = new DataTransfer();
      for (const [name, size] of Object.entries(sizes)) dataTransfer.items.add(new File([new Uint8Array(size)], name));
      field.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
      const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
      field.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, key: "Enter", [modifier]: true }));
    }, sizes);
  await button("New brief").click();
  await words.fill("Compare these");
  await dropAndSend({ "film.mov": 26 << 20 });
  await expect(messages).toContainText("film.mov is over the limit");
  await expect(button("Copy brief")).toBeEnabled();
  await dropAndSend({ "before.bin": 1 << 20, "after.bin": 10 });
  await expect(composer).toBeHidden();
  expect(await clipboard()).toMatch(/before\.bin[\s\S]*after\.bin/);
});

test("a second tab takes up the draft from the first, and does not write over it", async ({ machine, open }) => {
  await addSample(machine);
  const { page: first } = await open({ only: "browser" });
  const second = await first.context().newPage();
  await second.goto(first.url());
  const { button, words, title } = partsOf(second);
  await expect(title).toHaveText(CART);
  await partsOf(first).button("New brief").click();
  await partsOf(first).words.fill("Written in the first tab");
  await expect.poll(() => isOnDisk(machine, "first tab", "state/draft")).toBe(true);
  await first.close();

  // A browser without a window gives every tab the focus at once.
  await second.evaluate(() => dispatchEvent(new Event("focus")));
  await button("New brief").click();
  await expect(words).toHaveValue("Written in the first tab");
});
