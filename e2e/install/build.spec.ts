import { join } from "node:path";
import { expect, test } from "@debrief/testing/ui";
import { rolldown } from "rolldown";
import bundles from "../../apps/desktop/rolldown.config.ts";

test("no bundle builds with an import that is not installed", async ({ machine }) => {
  const input = machine.write(join(machine.root, "entry.ts"), 'import "not-installed";');
  for (const { output: _, ...options } of bundles) {
    await expect((await rolldown({ ...options, input })).generate()).rejects.toThrow("not-installed");
  }
});
