import { join } from "node:path";
import { expect, expectAccessible, test } from "@debrief/testing/ui";
import type { Locator, Page } from "@playwright/test";
import { addReported, addSample, CART, partsOf, SCREENSHOT } from "./sample.ts";

test("first run has no axe violation in either theme", async ({ machine, open }) => {
  machine.write(join(machine.home, ".claude.json"), JSON.stringify({ projects: { [machine.repository()]: {} } }));
  const { page } = await open();
  await expect(page.getByRole("button", { name: "storefront" })).toBeVisible();
  await expect(page.getByRole("switch", { name: "Claude Code" })).toBeVisible();
  await expectAccessible(page);
});

test("no screen or dialog has an axe violation in either theme", async ({ machine, open }) => {
  await addSample(machine);
  const { page, resize } = await open();
  const { button, brief, composer, words, go, choose, row } = partsOf(page);
  async function check(shown: Locator) {
    await expect(shown.first()).toBeVisible();
    await expectAccessible(page);
  }
  async function checkDialog(shown = page.getByRole("dialog")) {
    await check(shown);
    await page.keyboard.press("Escape");
  }

  await check(brief(3));
  await button("More for this task").click();
  await checkDialog(page.getByRole("menuitem"));
  await button("View cart.png").click();
  await checkDialog();
  await choose("More for brief 3", "Paste an answer as its report…");
  await checkDialog();
  await button("New brief").click();
  await words.fill(`The cart takes ghp_${"a1B2c3".repeat(6)}`);
  await composer.locator("input[type=file]").setInputFiles(SCREENSHOT);
  await composer.getByText("What the agent will get").click();
  await checkDialog(composer.getByRole("alert"));
  await button("Search").click();
  await page.keyboard.type("co");
  await checkDialog(page.locator("mark"));
  await button("Add a project").click();
  await checkDialog();
  await go("Working");
  await check(page.getByText("No agent is working"));
  await go("Settings");
  await check(page.getByText("Data folder"));
  await button("Rules and settings of storefront").click();
  await checkDialog();

  await resize(800, 600);
  await go("All tasks");
  await row("Retry failed").click();
  await choose("More for this task", "Mark as done");
  await check(button("Undo"));
});

/** Tabs until the target has the focus. Every stop on the way must show that it has it. */
async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeAttached();
  for (let stops = 0; stops < 80; stops++) {
    await page.keyboard.press("Tab");
    const unmarked = await page.evaluate(() => {
      const focused = document.activeElement;
      const marked = focused.querySelector("[aria-selected=true]") ?? focused;
      const isShown =
        getComputedStyle(marked).outlineStyle !== "none" && marked.checkVisibility({ opacityProperty: true });
      return isShown || focused.matches("body, textarea") ? undefined : focused.outerHTML.slice(0, 200);
    });
    expect(unmarked, "a stop with no visible focus").toBeUndefined();
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("the app is complete by keyboard, with the focus visible and given back", async ({ machine, open }) => {
  await addSample(machine);
  const { page, clipboard } = await open();
  const { title, line, brief, button, rows, composer } = partsOf(page);
  const press = (keys: string) => page.keyboard.press(keys);
  await expect(title).toHaveText(CART);

  await tabTo(page, page.getByRole("listbox"));
  await press("ArrowDown");
  await expect(title).toContainText("Retry failed");
  await press("ControlOrMeta+E");
  await expect(rows.nth(1)).toContainText("Done");
  await press("ControlOrMeta+Z");
  await expect(rows.nth(1)).toContainText("Open");
  await press("ArrowUp");
  await expect(title).toHaveText(CART);

  const tick = page.getByRole("checkbox", { name: "Test signing in" });
  await tabTo(page, tick);
  await press("Space");
  await expect(tick).toBeChecked();
  const edit = line("Duplicates keep").getByRole("button", { name: "Edit", exact: true });
  await tabTo(page, edit);
  await press("Enter");
  await page.keyboard.type("Duplicates keep one.\n");
  await expect(line("Duplicates keep one.")).toBeVisible();
  await expect(edit).toBeFocused();

  await tabTo(page, button("More for brief 1"));
  await press("Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await press("ArrowUp");
  await expect(page.getByRole("menuitem", { name: "Delete brief" })).toBeFocused();
  await press("Escape");
  await expect(button("More for brief 1")).toBeFocused();

  await press("ControlOrMeta+Enter");
  await expect(composer).toBeVisible();
  await page.keyboard.type("Now the coupons.");
  await tabTo(page, button("Copy brief"));
  await press("Enter");
  await expect(composer).toBeHidden();
  await expect(brief(4)).toBeVisible();
  expect(await clipboard()).toContain("Duplicates keep one.");

  await press("ControlOrMeta+K");
  await page.keyboard.type("downgrade\n");
  await expect(title).toContainText("Prorate");
  await press("ControlOrMeta+,");
  await tabTo(page, button("Export…"));
});

test("long, CJK and right-to-left text fits a window of 800 by 600", async ({ machine, open }) => {
  const cwd = machine.repository(`${"a-very-long-project-name-".repeat(4)}end`);
  machine.git(cwd, "checkout", "-q", "-b", `feature/${"long-branch-".repeat(9)}end`);
  const texts = [
    "W".repeat(300),
    "カートの合計を修正してください".repeat(12),
    "إصلاح مجموع السلة عند تسجيل الدخول ".repeat(8),
  ];
  for (const text of texts) {
    await addReported(
      machine,
      cwd,
      text,
      `${text}\n\n## Decided\n- ${text}\n## Open\n- ${text}?\n## Files\n- src/${"deep/".repeat(40)}a.ts`,
    );
  }
  const { page, resize } = await open();
  const { rows, title, button, composer, go } = partsOf(page);
  await resize(800, 600);
  const overflowing = () =>
    page.evaluate(() =>
      [...document.querySelectorAll("body, .page, .bar, .sheet, .dialog-foot, .side")]
        .filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().bottom > innerHeight + 1)
        .map((box) => box.className),
    );

  for (const text of texts) {
    await rows.filter({ hasText: text.slice(0, 10) }).click();
    await expect(title).toContainText(text.slice(0, 10));
    expect(await overflowing()).toEqual([]);
  }
  const [gist, time] = [
    await rows.first().locator("p").boundingBox(),
    await rows.first().locator("time").boundingBox(),
  ];
  expect(gist.x + gist.width, "a row's time lies over its text").toBeLessThanOrEqual(time.x);
  await expect(title).toHaveCSS("direction", "rtl");
  await button("Pick this up").click();
  await expect(composer.getByRole("radio")).toHaveCount(4);
  expect(await overflowing()).toEqual([]);
  await expect(button("Copy brief")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await go("Settings");
  await expect(page.getByText("Data folder")).toBeAttached();
  expect(await overflowing()).toEqual([]);
});
