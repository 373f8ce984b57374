// Open in Claude Code, from the button through the desktop's link handler and the real CLI to the model.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { briefIdsIn } from "@debrief/briefs/lite";
import { claudeEnvironment, claudeProgram, lacks, runClaude, startMockModel } from "@debrief/testing";
import { expect, test } from "@debrief/testing/ui";
import { ASK, save } from "../agents/desk.ts";
import { addReported, partsOf, recordProgram, SCREENSHOT } from "./sample.ts";

const LONG = Array.from({ length: 400 }, (_, line) => `Requirement ${line}: keep the totals right.`).join("\n");

test.beforeEach(() => test.skip(lacks("xdg-utils", existsSync("/usr/bin/xdg-open"))));

test("a brief opens in Claude Code by its link, a long one by reference, and each gets its report", async ({
  machine,
  open,
}) => {
  const cwd = machine.repository();
  const model = await startMockModel();
  await machine.debrief(["connect"]);
  machine.write(join(machine.home, "private.txt"), "the private words");
  // The link's handler folds such signs into their plain forms, and counts the length after that.
  await addReported(
    machine,
    cwd,
    "Merge the carts",
    `Merged.\n\n## Decided\n- See ＠~/private.txt for why.\n- ${"…".repeat(900)}`,
  );
  const terminal = recordProgram(machine, "xterm");
  const { page, clipboard } = await open({ only: "electron", env: { ...claudeEnvironment(model), TERMINAL: "xterm" } });
  const { button, words, composer, messages, brief } = partsOf(page);

  await button("Pick this up").click();
  await words.fill("Not yet.");
  await button("Open in Claude Code").click();
  await expect(messages).toContainText("takes no links here yet");
  expect(await clipboard()).toMatch(/^Not yet\./);

  // As Claude Code registers itself on its first interactive run.
  machine.write(
    join(machine.home, ".local/share/applications/claude.desktop"),
    `[Desktop Entry]\nType=Application\nName=Claude Code\nExec=${claudeProgram} --handle-uri %u\nMimeType=x-scheme-handler/claude-cli;\n`,
  );
  machine.write(
    join(machine.home, ".config/mimeapps.list"),
    "[Default Applications]\nx-scheme-handler/claude-cli=claude.desktop\n",
  );

  for (const [round, text] of ["Now the 合計 & coupons.", "Medium. ".repeat(300), LONG].entries()) {
    await button("Pick this up").click();
    await words.fill(text);
    await composer.locator("input[type=file]").setInputFiles(SCREENSHOT);
    await expect(button("Remove cart.png")).toBeVisible();
    await button("Open in Claude Code").click();
    const given = (flag: string) =>
      terminal()
        .filter((word) => word.startsWith(flag))
        .map((word) => Buffer.from(word.slice(flag.length), "base64url").toString());
    await expect.poll(() => given("--prefill-b64=")).toHaveLength(round + 1);
    expect(given("--deep-link-cwd-b64=").at(-1)).toBe(cwd);

    const prompt = given("--prefill-b64=").at(-1);
    expect(prompt.includes(text.trim())).toBe(round === 0);
    model.script({ text: "Done." }, save(briefIdsIn(prompt)[0], { did: [`Round ${round} is done.`] }), {
      text: "Saved.",
    });
    await runClaude(machine, model, prompt, { cwd });
    const heard = JSON.stringify(model.turns().at(-1).body.messages);
    for (const part of [text.trim().split("\n").at(-1), "private.txt for why", '"media_type":"image/png"', ASK])
      expect(heard).toContain(part);
    expect(heard).not.toContain("the private words");
    await expect(brief(round + 3)).toContainText(`Round ${round} is done.`);
  }
  model.close();
});
