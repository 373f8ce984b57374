import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "@debrief/testing/ui";

const stopHook = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }, null, 2);

async function openSettings(open) {
  const app = await open();
  await app.page.getByRole("button", { name: "Settings" }).first().click();
  const control = (role) => (name) => app.page.getByRole(role, { name, exact: true });
  return { ...app, toggle: control("switch"), button: control("button"), dialog: app.page.getByRole("dialog") };
}

test("hooks, checks and formatters are set without editing JSON", async ({ machine, open }) => {
  const cwd = machine.repository();
  machine.write(join(cwd, "go.mod"), "module storefront\n");
  await machine.json(["brief", "Merge guest carts"], { cwd });
  await machine.json(["connect"]);
  const entries = () => readFileSync(join(machine.home, ".claude/settings.json"), "utf8");
  const listed = async (name) => (await machine.json(["hooks", "list"], { cwd })).find((hook) => hook.name === name);
  const checks = () => machine.json(["checks", "list"], { cwd });
  const { page, toggle, button, dialog } = await openSettings(open);

  await toggle("Keep secrets out of commands").press("Space");
  await page.getByRole("radio", { name: "Ask me" }).click();
  await expect(page.getByRole("radio", { name: "Ask me" })).toBeChecked();
  expect(entries()).toContain("PreToolUse");
  expect((await listed("secrets")).details).toEqual(["mode: ask"]);

  await toggle("Format after edits").click();
  await expect(page.getByText("Suggested, not running yet")).toBeVisible();
  expect((await listed("format")).details).toEqual([]);
  await button("Use gofmt -w in storefront").click();
  await expect(button("Edit gofmt -w in storefront")).toBeVisible();
  expect((await listed("format")).details).toEqual(["gofmt -w  (.go)"]);

  await toggle("Done checks per project").click();
  await button("Add a check").press("Enter");
  await page.keyboard.type("go test ./...");
  await dialog.getByLabel("Check after").selectOption("when");
  await dialog.getByLabel("Those files").fill("/etc/**");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("a path inside the project");
  await expectAccessible(page);
  await dialog.getByLabel("Those files").fill("**/*.go");
  await page.keyboard.press("Enter");
  const edit = button("Edit go test ./... in storefront");
  await edit.click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(edit).toBeHidden();
  expect(await checks()).toEqual([]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(edit).toBeVisible();
  expect(await checks()).toEqual([{ number: 1, run: "go test ./...", when: "**/*.go" }]);

  await toggle("Judge each turn").click();
  await expect(dialog).toContainText("spends tokens");
  await page.keyboard.type("The changelog is current\n");
  await expect(toggle("Judge each turn")).toBeChecked();
  expect(entries()).toContain("The changelog is current");
  await expectAccessible(page);
});

test("the user's own hooks are tested, parked and restored", async ({ machine, open }) => {
  const cwd = machine.repository();
  const shared = machine.write(join(cwd, ".claude/settings.json"), stopHook("make lint"));
  machine.git(cwd, "add", ".");
  const ran = join(machine.root, "ran");
  const script = machine.write(join(machine.home, "notify.sh"), `touch ${ran}; echo not done >&2; exit 1`);
  const settings = machine.write(join(machine.home, ".claude/settings.json"), stopHook(`sh ${script}`));
  await machine.json(["brief", "Merge guest carts"], { cwd });
  await machine.json(["connect"]);
  const { page, toggle, button, dialog } = await openSettings(open);

  await button("Details of notify.sh").click();
  expect(existsSync(ran)).toBe(false);
  await button("Test this hook").click();
  await expect(dialog).toContainText("Exit 1 does not block");
  expect(existsSync(ran)).toBe(true);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await toggle("notify.sh").click();
  await expect(toggle("notify.sh")).not.toBeChecked();
  await toggle("make lint").click();
  await expect(dialog).toContainText("Git tracks this file");
  expect(readFileSync(shared, "utf8")).toContain("make lint");
  await button("Turn it off").click();
  await expect(toggle("make lint")).not.toBeChecked();

  await button("Remove Debrief from every agent").click();
  await button("Restore").click();
  await expect(button("Restore")).toBeHidden();
  expect([settings, shared].map((file) => readFileSync(file, "utf8"))).toEqual(
    [`sh ${script}`, "make lint"].map(stopHook),
  );
  expect(await machine.json(["tasks", "--all"])).toHaveLength(1);
});

test("Doctor repairs what is ours, the app's start refreshes the scripts, and another folder can be named", async ({
  machine,
  open,
}) => {
  await machine.json(["connect"]);
  await machine.json(["connect", "--agent", "codex"]);
  const script = join(machine.support, "bin/debrief-hook.cjs");
  const current = readFileSync(script, "utf8");
  machine.write(script, "// An older version.");
  const { page, toggle, button, dialog, clipboard } = await openSettings(open);
  await expect.poll(() => readFileSync(script, "utf8") === current).toBe(true);
  await expect(toggle("Codex")).toHaveAccessibleDescription("Connected, needs your trust in Codex");
  await toggle("Codex").click();
  await expect(toggle("Codex")).not.toBeChecked();

  rmSync(join(machine.home, ".claude/settings.json"));
  await expect(page.getByRole("alert")).toContainText(/Doctor found one problem.*is missing.*the Stop hook/);
  await expectAccessible(page);
  await button("Repair").click();
  await expect(toggle("Claude Code")).toBeChecked();
  await button("Run the full check").click();
  await expect(page.getByText("asked for the report of a test brief")).toBeVisible();
  await expect(page.getByText("Doctor found no problems")).toBeVisible();
  machine.write(script, "// Damaged.");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("Run Doctor");
  await page.getByRole("option", { name: "Run Doctor" }).click();
  await expect(page.getByRole("alert")).toContainText("did not ask for a report");
  await button("Repair").click();
  await expect(page.getByText("Doctor found no problems")).toBeVisible();
  await button("Show log").click();
  await expect(dialog).toContainText("Nothing yet");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await button("Copy snippet").click();
  await expect.poll(clipboard).toContain("debrief-server.cjs");

  const moved = machine.write(join(machine.home, "work/settings.json"), "{}");
  await button("Change Claude Code's config folder").click();
  await page.keyboard.type("~/work\n");
  await expect(toggle("Claude Code")).not.toBeChecked();
  await toggle("Claude Code").click();
  await expect(toggle("Claude Code")).toBeChecked();
  expect(readFileSync(moved, "utf8")).toContain("debrief-hook.cjs");
  expect(existsSync(join(machine.home, "work/.claude.json"))).toBe(true);
});
