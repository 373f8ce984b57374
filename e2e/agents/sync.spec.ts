// Sync around a turn of the real Claude Code.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveReport } from "@debrief/briefs";
import { createMachine, debriefScript } from "@debrief/testing";
import { expect } from "@playwright/test";
import { bash, test, write } from "./desk.ts";

const PATIENT = { timeout: 60_000 };

function emptyRemote({ machine }) {
  const url = join(machine.root, "memory.git");
  machine.git(machine.root, "init", "-q", "--bare", url);
  return url;
}

test("a report that the hook takes in is synced by itself, and the turn ends while the remote still hangs", async ({
  desk,
}) => {
  const url = emptyRemote(desk);
  const history = () => desk.machine.git(url, "log", "--all", "-p");
  const brief = await desk.brief();
  await desk.json("sync", url, "--yes", "--automatic");
  const hook = join(url, "hooks", "pre-receive");
  writeFileSync(hook, `#!/bin/sh\nwhile [ -e "${hook}" ]; do sleep 0.05; done\n`, { mode: 0o755 });

  await desk.turn(brief.prompt, [write(brief.outcomePath, "Status: done\n\nMerged by hand."), { text: "Done." }]);
  expect(history()).not.toContain("Merged by hand.");
  rmSync(hook);
  await expect.poll(history, PATIENT).toContain("Merged by hand.");
  await expect.poll(() => existsSync(join(desk.machine.support, "state/sync/runner.json")), PATIENT).toBe(false);
});

test("a report that arrives during the turn does not spare the agent its own", async ({ desk }) => {
  const url = emptyRemote(desk);
  const brief = await desk.brief();
  await desk.json("sync", url, "--yes");
  const other = createMachine();
  await other.json(["sync", url, "--all", "--yes"]);
  saveReport(other.support, brief.id, { status: "done", summary: "Done elsewhere." });
  await other.json(["sync"]);
  other.dispose();

  const steps = [bash(`node "${debriefScript}" sync`), { text: "Done." }, { text: "Still done." }];
  await desk.turn(brief.prompt, steps, { args: ["--allowedTools", "Bash"] });
  expect(desk.heard()).toContain("received 1");
  expect(desk.askedAfter()).toEqual(["Done."]);
});
