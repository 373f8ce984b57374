import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "@debrief/testing/server";
import { testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";

test("an update replaces the scripts under a running turn, which still gets its ask and saves its report", async () => {
  const { machine, home, folder: cwd, brief } = testStore();
  await machine.json(["connect"]);
  const scripts = ["debrief-server.cjs", "debrief-hook.cjs"].map((name) => join(home, "bin", name));
  for (const script of scripts) appendFileSync(script, "\n// an older release");
  const settings = () => readFileSync(join(machine.home, ".claude/settings.json"), "utf8");
  const before = settings();
  const fire = (event, fields = {}) =>
    machine.run("sh", ["-c", JSON.parse(before).hooks[event][0].hooks[0].command], {
      input: JSON.stringify({ session_id: "s-1", cwd, hook_event_name: event, ...fields }),
    });
  const { call } = await startServer(machine, cwd, { script: scripts[0] });
  const { id, prompt } = brief();
  await fire("UserPromptSubmit", { prompt });

  await machine.json(["connect"]);
  for (const script of scripts) expect(readFileSync(script, "utf8")).not.toContain("an older release");
  expect(settings()).toBe(before);
  expect((await fire("Stop")).stdout).toContain(id);
  expect(await call("save_outcome", { brief: id, summary: "Merged." })).toContain("Saved");
});
