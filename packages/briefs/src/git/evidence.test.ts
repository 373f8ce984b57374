import { mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { deliver, getBrief, saveReport } from "../index.ts";

function turn(store, folder = store.folder) {
  const { id, prompt } = store.brief("Go", { folder });
  deliver(store.home, { brief: id, agent: "claude", session: "one", folder, prompt });
  return (files: string[]) => {
    saveReport(store.home, id, { summary: "Done.", files });
    const { evidence } = getBrief(store.memory, id).reports.at(-1);
    return { ...evidence, verdicts: evidence.files.map(({ verdict }) => verdict) };
  };
}

test("commits and uncommitted work since the brief arrived count, and earlier changes do not", () => {
  const store = testStore();
  const { machine, folder } = store;
  const write = (path, text = "new") => machine.write(join(folder, path), text);
  for (const path of ["dirty before.ts", "dirty-twice.ts", "removed.ts"]) write(path, "old");
  const report = turn(store);
  machine.git(folder, "switch", "-qc", "fix/cart");
  write("src/committed.ts");
  machine.git(folder, "add", "src", "dirty before.ts");
  machine.git(folder, "commit", "-qm", "Merge carts");
  write("src/größe.ts");
  write("dirty-twice.ts");
  rmSync(join(folder, "removed.ts"));
  utimesSync(join(folder, "README.md"), 1, 1);
  expect(report(["src/committed.ts", "src/größe.ts", "dirty-twice.ts", "removed.ts"])).toMatchObject({
    verdicts: ["changed", "changed", "changed", "changed"],
    branch: "fix/cart",
    commits: [{ hash: machine.git(folder, "rev-parse", "HEAD"), subject: "Merge carts" }],
  });
  expect(report(["dirty before.ts", "README.md", "invented.ts"]).verdicts).toEqual(Array(3).fill("not_changed"));
});

test("a file is recognised however the agent names it", () => {
  const store = testStore();
  const inner = join(store.folder, "src");
  mkdirSync(inner);
  const report = turn(store, inner);
  const path = store.machine.write(join(inner, "cart.ts"), "new");
  const names = [path, "src/cart.ts", "./cart.ts", "`src/cart.ts` (new)", "src/cart.ts:12", "src\\cart.ts", "src/"];
  expect(report(names).verdicts).toEqual(names.map(() => "changed"));
});

test("what git cannot see is unknown", () => {
  const store = testStore();
  const { machine, folder, memory } = store;
  machine.write(join(folder, ".gitignore"), ".env\n");
  expect(turn(store)([".env", "../outside.ts"]).verdicts).toEqual(["unknown", "unknown"]);
  expect(turn(store, machine.home)(["a.ts"]).verdicts).toEqual(["unknown"]);
  const undelivered = store.work({ summary: "Done.", files: ["README.md"] });
  expect(getBrief(memory, undelivered.id).reports[0].evidence.files).toEqual([
    { path: "README.md", verdict: "unknown" },
  ]);
});

test("a repository's first commit counts", () => {
  const store = testStore();
  const folder = join(store.machine.home, "new");
  mkdirSync(folder);
  store.machine.git(folder, "init", "-q");
  const report = turn(store, folder);
  store.machine.write(join(folder, "a.ts"), "new");
  store.machine.git(folder, "add", ".");
  store.machine.git(folder, "commit", "-qm", "Start");
  expect(report(["a.ts"])).toMatchObject({ verdicts: ["changed"], commits: [{ subject: "Start" }] });
});
