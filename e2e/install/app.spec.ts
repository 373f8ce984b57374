import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { lacks, type Machine, repositoryRoot, runClaude, startMockModel } from "@debrief/testing";
import { DESK_NEEDS, hasDesk } from "@debrief/testing/desk";
import { startServer } from "@debrief/testing/server";
import { electronProgram, expect, sandboxFlags, test } from "@debrief/testing/ui";
import { chromium } from "@playwright/test";
import { removeNode, runLoop } from "./loop.ts";
import { expectToHearAndRead } from "./talk.ts";

test.skip(() => lacks(DESK_NEEDS, hasDesk));
test.setTimeout(10 * 60_000);

/** A fuse keeps Playwright's Electron driver out of the packaged app, so this reaches its page as a browser's. */
async function openPackaged(machine: Machine, folder: string, flags: string[] = []) {
  const app = machine.start(join(folder, "debrief-app"), ["--remote-debugging-port=0", ...sandboxFlags, ...flags]);
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(app.stderr).on("line", (line) => line.includes("ws://") && resolve(/ws:\S+/.exec(line)[0]));
    app.on("exit", (code) => reject(new Error(`The app exited with ${code}.`)));
  });
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent("page"));
  await expect(page.getByRole("navigation")).toBeVisible();
  return { page, close: () => Promise.all([once(app, "exit"), app.kill()]) };
}

/** Past 1,000 files to index, the server starts itself a second time to do that. */
async function expectIndexRebuilt(machine: Machine, command: string, cwd: string) {
  const lines = Array.from({ length: 1001 }, (_, at) => JSON.stringify({ text: `Refund ${at}`, task: "refunds" }));
  const file = machine.write(join(machine.root, "many.jsonl"), lines.join("\n"));
  expect(await machine.run(command, ["import", file], { cwd })).toMatchObject({ code: 0 });
  rmSync(join(machine.support, "index"), { recursive: true });
  const entry = JSON.parse(readFileSync(join(machine.home, ".claude.json"), "utf8")).mcpServers.debrief;
  const server = await startServer(machine, cwd, { runtime: entry.command, script: entry.args[0] });
  expect(await server.call("search_briefs", { query: "coupon" })).toContain("The newer coupon wins.");
}

test("the packaged app runs the loop with no Node on PATH, and again once it is moved", async ({ machine }) => {
  const built = await machine.run(
    process.execPath,
    [
      join(repositoryRoot, "node_modules/electron-builder/cli.js"),
      ...["--config", "electron-builder.config.js", "--linux", "dir", `-c.directories.output=${machine.root}`],
    ],
    { cwd: join(repositoryRoot, "apps/desktop"), env: { ELECTRON_OVERRIDE_DIST_PATH: dirname(electronProgram) } },
  );
  expect(built.code, built.stdout).toBe(0);
  const [first, moved] = [join(machine.root, "linux-unpacked"), join(machine.home, "My apps")];
  const command = join(machine.home, ".local/bin/debrief");
  const cwd = machine.repository();
  removeNode(machine);

  let app = await openPackaged(machine, first);
  await app.page.keyboard.press("Control+,");
  for (const name of ["Connect memory", "The debrief command"]) {
    await app.page.getByRole("switch", { name }).click();
    await expect(app.page.getByRole("switch", { name })).toBeChecked();
  }
  await runLoop(machine, command, cwd, "Duplicates keep the higher quantity.");
  await app.close();

  renameSync(first, moved);
  const { prompt } = await machine.json(["brief", "Sent while the app is gone."], { cwd });
  const model = await startMockModel();
  model.script({ text: "Nothing stood in my way." });
  const unhindered = await runClaude(machine, model, prompt, { cwd }).finally(() => model.close());
  expect(unhindered).toMatchObject({ code: 0, stdout: "Nothing stood in my way.\n" });

  app = await openPackaged(machine, moved);
  await expect.poll(() => readFileSync(command, "utf8")).toContain(moved);
  await runLoop(machine, command, cwd, "The newer coupon wins.");
  await expect(app.page.getByText("The newer coupon wins.").first()).toBeVisible();
  await app.close();
  await expectToHearAndRead(machine, (flags) => openPackaged(machine, moved, flags));
  await expectIndexRebuilt(machine, command, cwd);

  expect(await machine.run(command, ["uninstall"])).toMatchObject({ code: 0 });
  expect([command, join(machine.home, ".claude/settings.json")].filter(existsSync)).toEqual([]);
  expect(await machine.json(["tasks", "--all"])).toHaveLength(4);
});
