import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@debrief/testing/ui";
import { addSample, CART, partsOf } from "./sample.ts";

test("a project's rules, name, access and links are changed from Settings", async ({ machine, open }) => {
  const { storefront } = await addSample(machine);
  const { page } = await open();
  const { button, rows, go, choose, messages } = partsOf(page);
  const rules = async () => (await machine.json(["rules", "list"], { cwd: storefront })).map(({ text }) => text);
  await go("Settings");
  await button("Rules and settings of storefront").click();
  const dialog = page.getByRole("dialog");

  await button("Add a rule").click();
  await page.getByRole("textbox").fill("x".repeat(1001));
  await page.keyboard.press("Enter");
  await expect(messages).toContainText("limited to 1,000 characters");
  await page.getByRole("textbox").fill("Use pnpm.");
  await page.keyboard.press("Enter");
  await button("Edit rule").click();
  await page.keyboard.type("Use npm.\n");
  await expect.poll(rules).toEqual(["Use npm."]);
  await button("Remove rule").click();
  await expect(dialog.getByText("Use npm.")).toBeHidden();
  await button("Undo").click();
  await expect(dialog.getByText("Use npm.")).toBeVisible();

  await button("Rename").click();
  await page.keyboard.type("Shop\n");
  await expect(dialog).toHaveAccessibleName("Shop");
  await dialog.getByRole("switch").click();
  await expect(dialog.getByRole("switch")).toBeChecked();

  await choose("Link with", "billing-api");
  await expect(dialog).toHaveAccessibleName("billing-api");
  await expect.poll(async () => (await machine.json(["tasks"], { cwd: storefront })).length).toBe(7);
  await button("Unlink").click();
  await page.keyboard.press("Escape");
  await go("Shop");
  await expect(rows).toHaveCount(4);
});

test("a second clone joins its project, and can be split off", async ({ machine, open }) => {
  const { storefront } = await addSample(machine);
  const clone = join(machine.home, "code/fork");
  machine.git(machine.home, "clone", "-q", storefront, clone);
  machine.write(
    join(machine.home, ".claude.json"),
    JSON.stringify({
      projects: { [machine.home]: {}, [storefront]: {}, [clone]: {}, [join(machine.home, "gone")]: {} },
    }),
  );
  const { page } = await open();
  const { button, rows } = partsOf(page);
  await button("Add a project").click();
  const offers = page.getByRole("list", { name: "Folders that Claude Code knows" }).getByRole("button");
  await expect(offers).toHaveText([/^fork/]);
  await offers.click();
  await expect(rows).toHaveCount(4);

  await button("Project rules and settings").click();
  await page
    .getByRole("listitem")
    .filter({ hasText: "~/code/fork" })
    .getByRole("button", { name: "Split off" })
    .click();
  await expect(page.getByRole("navigation", { includeHidden: true })).toContainText("fork");
});

test("in a browser, a folder is added and memory is exported and imported by typed paths", async ({
  machine,
  open,
}) => {
  await addSample(machine);
  mkdirSync(join(machine.home, "plain notes"));
  const first = await open({ only: "browser" });
  const { button, go, messages } = partsOf(first.page);
  await button("Add a project").click();
  await button("Choose a folder…").click();
  await first.page.keyboard.type("~/nowhere\n");
  await expect(first.page.getByRole("alert")).toContainText("is not a folder");
  await first.page.getByRole("textbox").fill('"~/plain notes"');
  await button("Add").click();
  await expect(first.page.getByText("No tasks yet")).toBeVisible();

  await go("Settings");
  await button("Export…").click();
  await first.page.keyboard.type("~/all.zip\n");
  await expect(messages).toContainText("Exported");
  expect(existsSync(join(machine.home, "all.zip"))).toBe(true);
  await first.close();

  const { page } = await open({ only: "browser", env: { DEBRIEF_HOME: join(machine.root, "other") } });
  await expect(partsOf(page).title).toHaveText("Welcome to Debrief");
  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("import\n");
  await page.getByRole("textbox").fill("~/all.zip");
  await page.keyboard.press("Enter");
  await expect(partsOf(page).messages).toContainText("Imported 9 briefs.");
  await expect(partsOf(page).title).toHaveText(CART);
});

test("a rule that was just removed leaves its room to the next", async ({ machine, open }) => {
  await addSample(machine);
  const { page } = await open();
  const { button, go } = partsOf(page);
  const rules = page.getByRole("list", { name: "Rules" });
  async function add(text: string) {
    await button("Add a rule").click();
    await rules.getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
    await expect(rules.getByRole("paragraph")).toHaveText(text);
  }
  await go("Settings");
  await button("Rules and settings of storefront").click();
  await add("Use tabs. ".repeat(60));
  await button("Remove rule").click();
  await expect(rules.getByRole("paragraph")).toHaveCount(0);
  await add("No tabs. ".repeat(60));
});
