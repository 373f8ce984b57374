// Import, export and sync through the command, on a small and a large store. Equal figures mean linear growth.
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { bareNode, figure, measure } from "./measure.ts";
import { machineWithMemory, STORE_SIZES, writer } from "./store.ts";

const ROUNDS = 5;

function importLines(size: number): string {
  const { some, sentence } = writer(size);
  const line = (place: number) => ({
    text: some(1, 5, sentence).join(" "),
    created: new Date(Date.now() - (size - place) * 600_000).toISOString(),
    task: `task ${Math.floor(place / 3)}`,
    outcome: `${sentence()}\n\n## Did\n${some(1, 4, () => `- ${sentence()}`).join("\n")}`,
  });
  return Array.from({ length: size }, (_, place) => JSON.stringify(line(place))).join("\n");
}

for (const size of STORE_SIZES) {
  const { machine, folder } = machineWithMemory(size);
  const [restored, synced, imported] = [createMachine(), createMachine(), createMachine()];
  const [zip, url] = [join(machine.root, "all.zip"), join(machine.root, "memory.git")];
  const lines = machine.write(join(machine.root, "in.jsonl"), importLines(size));
  machine.git(machine.root, "init", "-q", "--bare", url);
  const { bare } = await measure({ bare: bareNode(machine) });

  for (const [name, on, args] of [
    ["import of JSON Lines", imported, ["import", lines]],
    ["export", machine, ["export", zip]],
    ["import of an export", restored, ["import", zip]],
    ["first sync, sending", machine, ["sync", url, "--all", "--yes"]],
    ["first sync, receiving", synced, ["sync", url, "--all", "--yes"]],
  ] as const) {
    const start = performance.now();
    await on.json([...args]);
    figure(`${name}, per 1,000 of ${size} briefs`, (performance.now() - start) / bare / (size / 1000), "bare starts");
  }
  const { node, save, sending, receiving } = await measure(
    {
      node: bareNode(machine),
      save: () => machine.json(["brief", "One more"], { cwd: folder }),
      sending: () => machine.json(["sync", "--all"]),
      receiving: () => synced.json(["sync", "--all"]),
    },
    ROUNDS,
  );
  figure(`sync of one new brief, sending (${size} briefs)`, sending / node, "bare starts");
  figure(`sync of one new brief, receiving (${size} briefs)`, receiving / node, "bare starts");
  await machine.json(["sync", "--all", "--automatic"]);
  const { automatic } = await measure({ automatic: () => machine.json(["brief", "One more"], { cwd: folder }) }, 3);
  figure("a save with automatic sync, beside one without", automatic / save, "times as long");
  await machine.json(["sync", "--all", "--no-automatic"]);

  const counts = await Promise.all([restored, imported].map(async (on) => (await on.json(["tasks", "--all"])).length));
  if (counts[0] + ROUNDS + 1 !== (await synced.json(["tasks", "--all"])).length || counts[1] !== Math.ceil(size / 3)) {
    throw new Error("Tasks were lost on the way.");
  }
  for (const each of [machine, restored, synced, imported]) each.dispose();
}
