import { renameSync } from "node:fs";
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { expect, expectAccessible, test } from "@debrief/testing/ui";

const ORIGIN = "git@example.com:shop/storefront.git";

test("Sync is set up by keyboard after a preview, shows a failure, and runs when the app starts", async ({
  machine,
  open,
}) => {
  const url = join(machine.root, "memory.git");
  machine.git(machine.root, "init", "-q", "--bare", url);
  const history = () => machine.git(url, "log", "--all", "-p");
  await machine.json(["brief", "Merge the guest cart"], { cwd: machine.repository("storefront", ORIGIN) });
  await machine.json(["brief", "Private work"], { cwd: machine.repository("diary") });
  const first = await open();
  let { page } = first;
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await expect(page.getByText("Private work").first()).toBeVisible();
  await keys("ControlOrMeta+,");
  await page.getByRole("button", { name: "Add a remote…" }).press("Enter");
  await page.keyboard.type(`${url}-slip`);
  await expect(page.getByRole("checkbox", { name: "storefront" })).toBeVisible();
  await keys("Tab", "Tab", "Tab", "Space", "Tab", "Tab", "Space");
  const leaving = page.getByRole("region", { name: "What will leave this machine" });
  await expect(leaving).toContainText("storefront 1 brief, 0 reportsMerge the guest cart");
  await expect(leaving).toContainText("Git history keeps");
  await expect(leaving).not.toContainText("Private work");
  await keys("Tab", "Tab", "Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Could not sync");
  await expectAccessible(page);
  expect(history()).toBe("");

  await page.getByRole("textbox", { name: "Git remote" }).fill(url);
  await keys("Enter");
  const remote = () => page.getByRole("group", { name: url });
  await expect(remote()).toContainText("storefront · automatic · Last synced: Just now");
  expect(history()).toContain("Merge the guest cart");
  expect(history()).not.toContain("Private work");

  renameSync(url, `${url}-away`);
  await remote().getByRole("button", { name: "Sync now" }).press("Enter");
  await expect(remote().getByRole("alert")).toContainText("Nothing was lost");
  await expectAccessible(page);
  renameSync(`${url}-away`, url);
  await first.close();

  const other = createMachine();
  const cwd = other.repository("storefront", ORIGIN);
  await other.json(["brief", "Written on the laptop"], { cwd });
  await other.json(["sync", url, "--yes"], { cwd });
  other.dispose();
  ({ page } = await open());
  await expect(page.getByText("Written on the laptop").first()).toBeVisible({ timeout: 30_000 });
  await keys("ControlOrMeta+,");
  await expect(remote()).toContainText("Last synced");
  await expect(remote().getByRole("alert")).toBeHidden();
  await remote().getByRole("button", { name: "Change…" }).press("Enter");
  await page.getByRole("button", { name: "Stop syncing" }).press("Enter");
  await expect(page.getByText("Memory stays on this machine")).toBeVisible();
});
