import { createWriteStream, mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { snapshot } from "@debrief/testing";
import { filesHolding, testStore } from "@debrief/testing/store";
import { describe, expect, test } from "vitest";
import ZipStream from "zip-stream";
import * as store from "../index.ts";

const KEY = `ghp_${"a1B2".repeat(9)}`;
const everything = (memory) => store.listTasks(memory).map(({ id }) => store.getTask(memory, id));
const files = (home) => snapshot(join(home, "memory"));

describe("an export", () => {
  async function exported() {
    const from = testStore({ remote: "git@example.com:shop/storefront.git" });
    const { memory } = from;
    const first = from.work({
      summary: "Merged",
      decided: ["Keep the higher quantity", "Forgettable"],
      open: ["Coupons?"],
    });
    const shot = from.brief("See this", {
      task: first.task,
      attachments: [{ name: "größe.png", bytes: new Uint8Array([0, 255, 7]), text: "Total 12" }],
    });
    const gone = from.brief("Regrettable");
    store.editLine(memory, first.task, from.note(first.task).open[0].id, "Which coupon wins?");
    store.renameTask(memory, first.task, "Guest carts");
    store.addRule(memory, store.getTask(memory, first.task).project, "Use pnpm");
    const write = async (name) => {
      await store.exportMemory(memory, join(from.machine.root, name));
      return join(from.machine.root, name);
    };
    const early = await write("early.zip");
    store.forgetLine(memory, first.task, from.note(first.task).decided[1].id);
    store.deleteBrief(memory, gone.id);
    return { from, first, shot, early, late: await write("late.zip") };
  }

  test("brings everything to another machine, and importing it again changes nothing", async () => {
    const { from, first, shot, late } = await exported();
    const to = testStore({ remote: "https://example.com/shop/storefront" });
    const imported = await store.importFile(to.memory, late);
    expect(imported.map(({ id }) => id).sort()).toEqual([first.id, shot.id].sort());
    expect(files(to.home)).toEqual(files(from.home));
    expect(everything(to.memory)).toEqual(everything(from.memory));
    expect([...readFileSync(store.attachmentPath(to.memory, shot.id, "größe.png"))]).toEqual([0, 255, 7]);
    expect(store.listRules(to.memory, store.findProject(to.memory, to.folder).id)).toMatchObject([{ accepted: false }]);
    expect(await store.importFile(to.memory, late)).toEqual(imported);
    expect(files(to.home)).toEqual(files(from.home));
    expect(statSync(late).mode & 0o077).toBe(0);
  });

  test.each([
    ["early", "late"],
    ["late", "early"],
  ])("deletions win when the %s one comes before the %s one", async (...order) => {
    const made = await exported();
    const to = testStore();
    for (const name of order) await store.importFile(to.memory, made[name]);
    expect(files(to.home)).toEqual(files(made.from.home));
    expect([...filesHolding(to.home, "Forgettable"), ...filesHolding(to.home, "Regrettable")]).toEqual([]);
  });

  test("restores a plain folder's project, and a file that a power cut left empty", async () => {
    const { machine, memory, home, brief } = testStore();
    const folder = join(machine.home, "notes");
    mkdirSync(folder);
    const { id, task } = brief("Sort the notes", { folder });
    const zip = join(machine.root, "all.zip");
    await store.exportMemory(memory, zip);
    rmSync(home, { recursive: true });
    await store.importFile(memory, zip);
    const project = store.findProject(memory, folder).id;
    expect(store.listTasks(memory, { project })).toMatchObject([{ id: task }]);

    truncateSync(join(home, "memory", project, "records", id.at(-1), `${id}.md`));
    memory.refresh({ deep: true });
    await store.importFile(memory, zip);
    expect(store.getBrief(memory, id).text).toBe("Sort the notes");
  });

  test("only sound records land, masked; a cut file or another zip is refused", async () => {
    const { machine, memory, home } = testStore();
    async function zipOf(entries) {
      const [zip, path] = [new ZipStream(), join(machine.root, "made.zip")];
      const written = pipeline(zip, createWriteStream(path));
      for (const [name, content] of Object.entries(entries))
        await new Promise((done) => zip.entry(content, { name }, done));
      zip.finalize();
      return written.then(() => path);
    }
    const shard = "memory/shop-0123456789ab/records/a";
    const head = { format: 1, kind: "brief", at: "2025-01-01T00:00:00Z", order: 1, source: "user", branch: null };
    const record = (more) =>
      `---\n${JSON.stringify({ ...head, task: "t-250101-aaaaaaaaa", attachments: [], ...more })}\n---\nUse ${KEY}\n`;
    const path = await zipOf({
      [`${shard}/b-250101-aaaaaaaaa.md`]: record({}),
      [`${shard}/b-250101-bbbbbbbba.md`]: record({ format: 9 }),
      [`${shard}/b-250101-cccccccca.md`]: "x".repeat(17 * 1024 * 1024),
      "state/open-projects.json": "[]",
      "bin/launch.sh": "true",
    });
    const skipped = [];
    await store.importFile(memory, path, { onSkipped: ({ message }) => skipped.push(message) });
    expect(skipped).toEqual([expect.stringContaining("newer Debrief"), expect.stringContaining("limit of 16 MB")]);
    expect(everything(memory).map(({ title }) => title)).toEqual(["Use [masked GitHub token]"]);
    expect(readdirSync(home)).not.toContain("bin");
    expect(readdirSync(join(home, "state"))).not.toContain("open-projects.json");

    truncateSync(path, 300);
    await expect(store.importFile(memory, path)).rejects.toThrow("not a sound zip file");
    await expect(store.importFile(memory, await zipOf({ "a.txt": "a" }))).rejects.toThrow("not a Debrief export");
  });
});

describe("JSON Lines", () => {
  function importer() {
    const made = testStore();
    const run = (lines, { eol = "\n", start = "" } = {}) => {
      const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join(eol);
      const path = made.machine.write(join(made.machine.root, "in.jsonl"), start + text);
      return store.importFile(made.memory, path, { folder: made.folder });
    };
    return { ...made, run };
  }

  test("lines become briefs and reports, grouped by label and ordered by time; a second import changes nothing", async () => {
    const { run, memory, machine, home } = importer();
    const lines = [
      {
        text: "Second step",
        task: "Cart ",
        created: "2024-05-02",
        outcome: `Status: partial\n## Open\n- Rotate ${KEY}`,
      },
      { text: "First step", task: "ｃart", created: "2024-05-01 09:30+02", outcome: null },
      { text: "Elsewhere", task: "cart", project: machine.repository("billing") },
      { text: "Again" },
      { text: "Again" },
      { text: "Not cloned yet", task: 7, project: "../mobile", created: 1714548600 },
    ];
    const imported = await run(lines);
    expect(imported.map(({ id }) => store.getBrief(memory, id).text)).toEqual(lines.map(({ text }) => text));
    expect(new Set(imported.map(({ task }) => task)).size).toBe(5);
    expect(store.getTask(memory, imported[0].task)).toMatchObject({
      title: "First step",
      briefs: [{ at: "2024-05-01T07:30:00.000Z" }, { at: "2024-05-02T00:00:00.000Z" }],
      note: { open: [{ text: "Rotate [masked GitHub token]" }] },
    });
    expect(store.getBrief(memory, imported[5].id).at).toBe("2024-05-01T07:30:00.000Z");

    store.deleteBrief(memory, imported[3].id);
    const before = files(home);
    expect(await run([...lines, ""], { eol: "\r\n\r\n", start: "\ufeff" })).toEqual(imported);
    expect(files(home)).toEqual(before);
    expect(store.projectAt(memory, machine.repository("mobile")).id).toBe(
      store.getBrief(memory, imported[5].id).project,
    );
  });

  test.each([
    ['{"text": "cut', "not JSON"],
    ['["text"]', "not an object"],
    [{ title: "x" }, '"text" is missing'],
    [{ text: "x", outcome: {} }, '"outcome" is not text'],
    [{ text: "x", created: "01/02/2024" }, "Write it like"],
    [{ text: "x", created: "2024-02-30" }, "Write it like"],
    [{ text: "x", project: "README.md" }, "is not a folder"],
  ])("a bad line is named, and nothing is imported: %j", async (line, cause) => {
    const { run, memory } = importer();
    await expect(run([{ text: "Good" }, line])).rejects.toThrow(
      new RegExp(`^Line 2: .*${cause}.*Nothing was imported`),
    );
    expect(store.listProjects(memory)).toEqual([]);
  });
});
