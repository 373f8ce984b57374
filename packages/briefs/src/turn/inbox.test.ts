import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesHolding, testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { getBrief, LIMITS, storeProblems, takeOutcome } from "../index.ts";

const summaries = (memory, id) => getBrief(memory, id).reports.map(({ summary }) => summary);

test("the next reader takes outcome.md in once, masked, and clears it", () => {
  const { brief, machine, memory, home } = testStore();
  const { id, outcomePath } = brief();
  const key = `ghp_${"a1B2".repeat(9)}`;
  machine.write(outcomePath, `Status: done\n\nUsed ${key}.\n\n## Decided\n- Keep it`);
  for (const _ of [1, 2])
    expect(getBrief(memory, id).reports).toMatchObject([{ status: "done", decided: ["Keep it"] }]);
  expect(existsSync(outcomePath)).toBe(false);
  expect(filesHolding(home, key)).toEqual([]);
});

test("rewrites within a turn are drafts of one report, and a later turn adds another", () => {
  const working = new Set<string>();
  const { brief, machine, memory, home } = testStore({ working: () => working });
  const { id, outcomePath } = brief();
  working.add(id);
  for (const text of ["A draft.", "The report."]) {
    machine.write(outcomePath, text);
    expect(summaries(memory, id)).toEqual([text]);
    expect(readFileSync(outcomePath, "utf8")).toBe(text);
  }
  takeOutcome(home, id, { clear: true });
  machine.write(outcomePath, "A later turn.");
  expect(summaries(memory, id)).toEqual(["The report.", "A later turn."]);
});

test("many readers at once take it in once", async () => {
  const { brief, machine, memory, folder } = testStore();
  const { id, outcomePath } = brief();
  machine.write(outcomePath, "The report.");
  const seen = await Promise.all(Array.from({ length: 6 }, () => machine.json(["show", id], { cwd: folder })));
  expect(seen.map(({ reports }) => reports.length)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(summaries(memory, id)).toEqual(["The report."]);
});

test("a file that cannot be a report is named and left alone", () => {
  const { brief, machine, memory } = testStore();
  const [large, binary] = [brief(), brief()];
  machine.write(large.outcomePath, "x".repeat(LIMITS.reportBytes + 1));
  machine.write(binary.outcomePath, Buffer.from([0xc3, 0x28]));
  const problems = Object.fromEntries(storeProblems(memory).map(({ path, message }) => [path, message]));
  expect(problems).toEqual({
    [large.outcomePath]: expect.stringContaining("limit of 1 MB"),
    [binary.outcomePath]: expect.stringContaining("not UTF-8"),
  });
  expect([large, binary].map(({ outcomePath }) => existsSync(outcomePath))).toEqual([true, true]);
});

test("a link in the inbox is neither read nor cleared through", () => {
  const { brief, machine, memory, home } = testStore();
  const outside = machine.write(join(machine.home, "private", "outcome.md"), "A private zanzibar");
  const [file, folder] = [brief(), brief()];
  symlinkSync(outside, file.outcomePath);
  rmSync(dirname(folder.outcomePath), { recursive: true });
  symlinkSync(dirname(outside), dirname(folder.outcomePath));
  expect(storeProblems(memory).map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining("link")));
  expect([...summaries(memory, file.id), ...summaries(memory, folder.id)]).toEqual([]);
  expect(filesHolding(join(home, "memory"), "zanzibar")).toEqual([]);
  expect(existsSync(outside)).toBe(true);
});

test("the inbox stays small", () => {
  const { brief, memory, home } = testStore();
  for (let round = 0; round < 80; round++) brief();
  memory.refresh();
  expect(readdirSync(join(home, "inbox")).length).toBeLessThanOrEqual(64);
});
