import { readFileSync } from "node:fs";
import { join } from "node:path";
import { snapshot } from "@debrief/testing";
import { expect, expectAccessible, test } from "@debrief/testing/ui";

test("Connect memory shows its changes, follows the files, explains a refusal and leaves no trace", async ({
  machine,
  open,
}) => {
  const settings = machine.write(join(machine.home, ".claude/settings.json"), '{\n  "model": "opus",\n}\n');
  const { page } = await open();
  await page.getByRole("button", { name: "Settings" }).first().click();
  const main = page.getByRole("switch", { name: "Connect memory" });
  const claude = page.getByRole("switch", { name: "Claude Code", exact: true });
  await expect(page.getByRole("switch", { name: "Cursor" })).toBeDisabled();

  await main.click();
  const section = page.getByRole("region", { name: "Connect memory" });
  await expect(section.getByRole("alert")).toContainText("line 2: The file is not valid JSON: it has a trailing comma");
  await expect(main).not.toBeChecked();

  machine.write(settings, '{\n  "model": "opus"\n}\n');
  await expect(claude).toHaveAccessibleDescription("Off");
  const before = snapshot(join(machine.home, ".claude"));
  await page.getByRole("button", { name: "Show changes" }).click();
  await expect(page.getByRole("dialog")).toContainText("debrief-hook.cjs claude stop");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await main.press("Space");
  await expect(claude).toBeChecked();
  await expect(page.getByText("need a restart")).toBeVisible();
  const connected = readFileSync(settings, "utf8");

  machine.write(settings, "{}");
  await expect(claude).not.toBeChecked();
  machine.write(settings, connected);
  await expect(claude).toBeChecked();

  await main.click();
  await expect(claude).toHaveAccessibleDescription("Off");
  expect(snapshot(join(machine.home, ".claude"))).toEqual(before);
});
