// The main loop, with nothing mocked but the model.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { briefIdsIn } from "@debrief/briefs/lite";
import { claudeEnvironment, claudeProgram, runClaude, startMockModel, textOf } from "@debrief/testing";
import { expect, test } from "@debrief/testing/ui";
import { ASK, save, write } from "../agents/desk.ts";
import { partsOf, SCREENSHOT } from "./sample.ts";

const OWN_SETTINGS = `{
    "model": "opus",
    "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] }
}
`;
const DECISION = "Duplicates keep the higher quantity.";

let model: Awaited<ReturnType<typeof startMockModel>>;
test.beforeEach(async () => {
  model = await startMockModel();
});
test.afterEach(() => model.close());

async function turn(machine, cwd: string, prompt: string, ...steps: object[]) {
  model.script(...steps);
  const { stdout } = await runClaude(machine, model, prompt, { cwd, args: ["--output-format", "json"] });
  expect(JSON.parse(stdout).permission_denials).toEqual([]);
  expect(model.pending()).toBe(0);
  const { messages } = model.turns().at(-1).body;
  return { messages, heard: messages.map(({ content }) => textOf(content)).join("\n") };
}

test("a new user connects, copies a brief into Claude Code, and sees the report that the hook asked for", async ({
  machine,
  open,
}) => {
  const cwd = machine.repository("storefront's $HOME");
  const settings = machine.write(join(machine.home, ".claude/settings.json"), OWN_SETTINGS);
  const config = machine.write(join(machine.home, ".claude.json"), JSON.stringify({ projects: { [cwd]: {} } }));
  const { page, clipboard } = await open();
  const { button, composer, words, rows, line, brief, go, choose } = partsOf(page);
  const connect = page.getByRole("switch", { name: "Connect memory" });

  await connect.click();
  await expect(connect).toBeChecked();
  await expect(button("Memory connected")).toBeVisible();
  await page
    .getByRole("list", { name: "Folders that Claude Code knows" })
    .getByRole("button", { name: "storefront" })
    .click();
  await words.fill("Merge guest carts at sign-in.");
  await button("Copy brief").click();
  await expect(composer).toBeHidden();
  await expect(rows).toContainText("Draft");
  const prompt = await clipboard();
  const [id] = briefIdsIn(prompt);
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));

  const working = Promise.withResolvers<void>();
  const running = turn(
    machine,
    cwd,
    prompt,
    { text: "All done.", until: working.promise },
    save(id, { decided: [DECISION], open: ["Which coupon wins?"] }),
    { text: "Saved." },
  );
  await expect(rows).toContainText("Working");
  working.resolve();
  expect((await running).heard.split(`Stop hook feedback:\n${ASK}`)).toHaveLength(2);
  await expect(line(DECISION)).toBeVisible();
  await expect(brief(1)).toContainText("Merged duplicate lines.");
  await expect(brief(1)).toContainText("Claude Code");
  await expect(rows).toContainText("Open");
  expect(await page.evaluate("window.neverReloaded")).toBe(true);

  await choose("More for this task", "Copy resume command");
  await expect.poll(clipboard).toContain("claude --resume");
  const env = { ...claudeEnvironment(model), PATH: `${dirname(claudeProgram)}${delimiter}${machine.env.PATH}` };
  await machine.run("sh", ["-c", `${await clipboard()} -p Thanks.`], { env });
  expect(JSON.stringify(model.turns().at(-1).body.messages)).toMatch(/Merge guest carts.*Thanks\./);

  await button("Pick this up").click();
  await words.fill("Now the coupons.");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(composer).toBeHidden();
  await expect(brief(2)).toBeVisible();
  expect(await clipboard()).toMatch(/^Now the coupons\.[\s\S]*Duplicates keep the higher quantity\./);

  await go("Settings");
  await connect.click();
  await expect(connect).not.toBeChecked();
  expect(readFileSync(settings, "utf8")).toBe(OWN_SETTINGS);
  expect(readFileSync(config, "utf8")).not.toContain("debrief-server");
  expect(JSON.parse(readFileSync(config, "utf8")).projects).toHaveProperty([cwd]);
  expect(existsSync(join(machine.home, ".claude/commands/brief.md"))).toBe(false);
});

test("attachments reach the model with no permission asked, and a report written while the app is closed is there when it opens", async ({
  machine,
  open,
}) => {
  const cwd = machine.repository();
  await machine.debrief(["connect"]);
  await machine.debrief(["hooks", "enable", "audit"]);
  machine.write(join(cwd, "CLAUDE.md"), "Use tabs.");
  await machine.debrief(["rules", "add", "Never change the schema."], { cwd });
  const first = await open();
  const { button, words, composer } = partsOf(first.page);
  await button("Write your first brief").click();
  await words.fill("Fix what the screenshot and the log show.");
  await composer
    .locator("input[type=file]")
    .setInputFiles([SCREENSHOT, machine.write(join(machine.root, "server log.txt"), "cart 41 has no owner")]);
  await expect(button("Remove server log.txt")).toBeVisible();
  await button("Copy brief").click();
  await expect(composer).toBeHidden();
  const prompt = await first.clipboard();
  await first.close();

  const outcome = /write `(.+?)`/.exec(prompt)[1];
  const { messages, heard } = await turn(
    machine,
    cwd,
    prompt,
    write(outcome, `Gave carts an owner.\n\n## Decided\n- ${DECISION}\n`),
    { text: "Done." },
  );
  expect(heard).toContain("cart 41 has no owner");
  expect(heard).toContain("Never change the schema.");
  expect(heard).not.toContain(ASK);
  expect(JSON.stringify(messages)).toContain('"media_type":"image/png"');

  const { page } = await open();
  await expect(partsOf(page).line(DECISION)).toBeVisible();
  await page.getByText("1 instruction file loaded").click();
  await expect(page.getByText("~/code/storefront/CLAUDE.md")).toBeVisible();
  await expect(partsOf(page).button("View cart.png").locator("img")).toHaveJSProperty("naturalWidth", 480);
});
