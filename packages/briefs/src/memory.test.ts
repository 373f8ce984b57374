import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { filesHolding, testStore } from "@debrief/testing/store";
import { describe, expect, test } from "vitest";
import { getBrief, getTask, LIMITS, listTasks, saveReport, storeProblems } from "./index.ts";

const recordWith = (home, text) => join(home, "memory", filesHolding(join(home, "memory"), text)[0]);

describe("the index is only a cache:", () => {
  const damages = {
    deleted: (path) => rmSync(join(path, ".."), { recursive: true }),
    overwritten: (path) => writeFileSync(path, "not a database ".repeat(900)),
    "cut short": (path) => writeFileSync(path, readFileSync(path).subarray(0, 5000)),
  };
  test.each(Object.keys(damages))("when it is %s, nothing is lost", (damage) => {
    const { work, memory, home } = testStore();
    const { task } = work({ summary: "Carts merge.", decided: ["Keep it"] });
    const before = getTask(memory, task);
    memory.close();
    damages[damage](join(home, "index", "catalog.db"));
    expect(getTask(memory, task)).toEqual(before);
  });

  test("a record that a person edits in place is shown as edited", () => {
    const { work, home, note } = testStore();
    const { task } = work({ decided: ["Keep the lower quantity"] });
    const path = recordWith(home, "lower quantity");
    expect(note(task).decided[0].text).toContain("lower");
    writeFileSync(path, readFileSync(path, "utf8").replace("lower", "higher"));
    expect(note(task).decided[0].text).toContain("higher");
  });
});

describe("a file that cannot be read hides no other, is named, and is left as it is:", () => {
  const faults = {
    "does not parse": (text) => text.slice(0, 40),
    '"did" is missing or wrong': (text) => text.replace('"did": []', '"did": 7'),
    "format 2, from a newer Debrief": (text) => text.replace('"format": 1', '"format": 2'),
  };
  test.each(Object.keys(faults))("%s", (cause) => {
    const { work, memory, home } = testStore();
    const first = work({ summary: "The sound one." });
    work({ summary: "The other one." }, first.task);
    const path = recordWith(home, "The other one");
    const whole = readFileSync(path, "utf8");
    writeFileSync(path, faults[cause](whole));
    expect(listTasks(memory)[0].gist).toBe("The sound one.");
    expect(storeProblems(memory)).toEqual([{ path, message: expect.stringContaining(cause) }]);
    expect(readFileSync(path, "utf8")).toBe(faults[cause](whole));
    writeFileSync(path, whole);
    expect(listTasks(memory)[0].gist).toBe("The other one.");
  });
});

test("records that git or an editor saved with CRLF and a byte-order mark read the same", () => {
  const { work, memory, home } = testStore();
  const { task } = work({ summary: "Carts merge." }, undefined, "One line\n\n---\nanother");
  const before = getTask(memory, task);
  for (const file of filesHolding(join(home, "memory"), "format")) {
    const path = join(home, "memory", file);
    writeFileSync(path, `\ufeff${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`);
  }
  expect(storeProblems(memory)).toEqual([]);
  expect(getTask(memory, task)).toEqual(before);
});

test("no link or id leads out of the store", () => {
  const { brief, work, memory, home, machine } = testStore();
  const { id } = work({ summary: "Carts merge." });
  const path = recordWith(home, "Carts merge");
  const outside = machine.write(join(machine.home, "outside", "report.json"), readFileSync(path));
  rmSync(path);
  symlinkSync(outside, path);
  expect(getBrief(memory, id).reports).toEqual([]);
  expect(storeProblems(memory)).toEqual([{ path, message: expect.stringContaining("link") }]);

  const { project } = getBrief(memory, id);
  symlinkSync(join(outside, ".."), join(home, "memory", project, "attachments"));
  const attachments = [{ name: "../a.txt", bytes: Buffer.from("a") }];
  expect(() => work({}, "../../outside")).toThrow("There is no task");
  expect(() => saveReport(home, `../../${id}`, { summary: "Out." })).toThrow("There is no brief");
  expect(() => brief("Go", { attachments })).toThrow("is a link");
  expect(readdirSync(join(outside, ".."))).toEqual(["report.json"]);
});

test("a secret is masked in all that is stored or returned", () => {
  const { brief, home, memory } = testStore();
  const key = `ghp_${"a1B2".repeat(9)}`;
  const text = `Use ${key} and postgres://app:s3cr3tpassw0rd@db/shop`;
  const filed = brief(text, { attachments: [{ name: "env.txt", bytes: Buffer.from(text), text }] });
  saveReport(home, filed.id, { summary: text, did: [text], decided: [text], open: [text], files: [text] });
  expect(JSON.stringify([filed, getTask(memory, filed.task)])).not.toMatch(/a1B2a1B2|s3cr3t/);
  expect([...filesHolding(home, key), ...filesHolding(home, "s3cr3t")]).toEqual([]);
});

test("a key is masked where a report's lines or a file's encoding would split it", () => {
  const { brief, home, memory, machine } = testStore();
  const lines = [
    `-----BEGIN ${"PRIVATE"} KEY-----`,
    "Zk2L".repeat(16),
    "Xw4R".repeat(16),
    `-----END ${"PRIVATE"} KEY-----`,
  ];
  const log = `Zoë signed in with ghp_${"a1B2".repeat(9)}`;
  const attachments = [
    { name: "latin.log", bytes: Buffer.from(log, "latin1") },
    { name: "wide.log", bytes: Buffer.from(`\ufeff${log}`, "utf16le") },
  ];
  const { id, outcomePath } = brief("Go", { attachments });
  machine.write(outcomePath, ["## Did", "- Made a key:", ...lines].join("\n"));
  saveReport(home, id, { did: lines });
  const { reports, project } = getBrief(memory, id);
  expect(reports).toHaveLength(2);
  expect(["Zk2L", "Xw4R"].flatMap((part) => filesHolding(home, part))).toEqual([]);
  const stored = (name, encoding) => readFileSync(join(home, "memory", project, "attachments", id, name), encoding);
  expect(stored("latin.log", "latin1")).toBe("Zoë signed in with [masked GitHub token]");
  expect(stored("wide.log", "utf16le")).toBe("\ufeffZoë signed in with [masked GitHub token]");
});

test("a secret that was written straight into a record is neither indexed nor returned", () => {
  const { work, home, memory } = testStore();
  const { task } = work({ summary: "Use KEY" });
  const path = recordWith(home, "Use KEY");
  writeFileSync(path, readFileSync(path, "utf8").replace("KEY", `ghp_${"a1B2".repeat(9)}`));
  expect(getTask(memory, task).gist).toBe("Use [masked GitHub token]");
  expect(filesHolding(join(home, "index"), "a1B2a1B2")).toEqual([]);
});

test("one record with an absurd order does not scramble the order of later ones", () => {
  const { work, home, memory } = testStore();
  work({ summary: "From elsewhere." });
  const path = recordWith(home, "From elsewhere");
  writeFileSync(path, readFileSync(path, "utf8").replace(/"order": \d+/, `"order": ${2 ** 52}`));
  memory.refresh({ deep: true });
  const { id, report } = work({ summary: "First." });
  const later = Array.from({ length: 8 }, () => saveReport(home, id, { summary: "Later." }));
  expect(getBrief(memory, id).reports.map(({ id }) => id)).toEqual([report, ...later]);
});

test("only its owner can read the support folder", () => {
  const { work, home } = testStore();
  work({ summary: "Carts merge." });
  expect(statSync(home).mode & 0o077).toBe(0);
  expect(statSync(recordWith(home, "Carts merge")).mode & 0o077).toBe(0);
});

test("a brief, a report or an attachment is taken at its limit and refused above it", () => {
  const { brief, home, memory } = testStore();
  const words = (bytes) => "cart ".repeat(bytes).slice(0, bytes);
  const attach = (bytes) => ({ attachments: [{ name: "a.bin", bytes: Buffer.alloc(bytes) }] });
  const { id } = brief(words(LIMITS.briefBytes), attach(LIMITS.attachmentBytes));
  saveReport(home, id, { summary: words(LIMITS.reportBytes) });
  expect(() => brief(words(LIMITS.briefBytes + 1))).toThrow("limit of 1 MB");
  expect(() => brief("Go", attach(LIMITS.attachmentBytes + 1))).toThrow("limit of 25 MB");
  expect(() => saveReport(home, id, { summary: words(LIMITS.reportBytes + 1) })).toThrow("limit of 1 MB");
  expect(listTasks(memory)).toHaveLength(1);
  expect(getBrief(memory, id).reports).toHaveLength(1);
});

test("of writers that run together and are killed at random points, no acknowledged report is lost", async () => {
  const { brief, machine, memory, home } = testStore();
  const { id } = brief();
  const writer = `
    import { writeSync } from "node:fs";
    import { openMemory, saveReport } from ${JSON.stringify(new URL("./index.ts", import.meta.url).href)};
    const [home, brief] = process.argv.slice(1);
    const memory = openMemory({ home });
    for (;;) {
      writeSync(1, saveReport(home, brief, { summary: "Saved." }) + "\\n");
      memory.refresh();
    }`;
  const acknowledged: string[] = [];
  async function writeUntilKilled(afterMs: number) {
    const child = machine.start(process.execPath, ["--input-type=module", "-e", writer, home, id]);
    const closed = once(child, "close");
    await Promise.race([
      once(
        createInterface(child.stdout).on("line", (line) => acknowledged.push(line)),
        "line",
      ),
      closed,
    ]);
    await setTimeout(afterMs);
    child.kill("SIGKILL");
    expect(await closed).toEqual([null, "SIGKILL"]);
  }
  for (let round = 0; round < 5; round++) await Promise.all([3, 11, 29].map((step) => writeUntilKilled(step * round)));
  expect(getBrief(memory, id).reports.map((report) => report.id)).toEqual(expect.arrayContaining(acknowledged));
  expect(acknowledged.length).toBeGreaterThanOrEqual(15);
  expect(storeProblems(memory)).toEqual([]);
});
