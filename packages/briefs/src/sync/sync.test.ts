import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { snapshot } from "@debrief/testing";
import { filesHolding, testStore } from "@debrief/testing/store";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import * as store from "../index.ts";
import { Mirror } from "./mirror.ts";

const ORIGIN = "git@example.com:shop/storefront.git";

/** Machines with a clone of one repository, and an empty remote. */
function team(count: number) {
  const stores = Array.from({ length: count }, () => testStore({ remote: ORIGIN }));
  const { root, git } = stores[0].machine;
  const url = join(root, "memory.git");
  git(root, "init", "-q", "--bare", url);
  const machines = stores.map((each) => {
    const project = store.projectAt(each.memory, each.folder).id;
    const choice = { url, all: false, projects: [project], attachments: false, automatic: false };
    return {
      ...each,
      project,
      choice,
      agree: (more = {}) => store.agreeToSync(each.memory, { ...choice, ...more }),
      sync: () => store.syncRemote(each.memory, url),
      tasks: () => store.listTasks(each.memory).map(({ id }) => store.getTask(each.memory, id)),
      files: () => snapshot(join(each.home, "memory")),
    };
  });
  const clone = join(root, "clone");
  return {
    url,
    machines,
    history: () => git(url, "log", "--all", "-p"),
    /** The files of the remote's newest commit. */
    checkout() {
      if (existsSync(clone)) git(clone, "pull", "-q");
      else git(root, "clone", "-q", "-b", "debrief-memory", url, clone);
      return join(clone, "memory");
    },
    commit() {
      git(clone, "add", "-A");
      git(clone, "commit", "-qm", "By hand");
      git(clone, "push", "-q");
    },
  };
}

async function agreedTeam(count: number) {
  const made = team(count);
  for (const machine of made.machines) await machine.agree();
  return made;
}

test.each([1, 2, 3])(
  "three machines with skewed clocks converge, whatever they do meanwhile (seed %i)",
  async (seed) => {
    const { machines, checkout } = await agreedTeam(3);
    const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 3000 });
    const pick = (list) => list[dice.pop() % list.length];
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const [written, gone] = [new Set<string>(), new Set<string>()];

    for (let step = 0; step < 110; step++) {
      const which = pick([0, 1, 2]);
      const { memory, home, brief, sync, tasks } = machines[which];
      vi.setSystemTime(vi.getRealSystemTime() + [0, -3_600_000, 86_400_000][which]);
      const [task, other] = [pick(tasks()), pick(tasks())];
      const one = task && pick(task.briefs);
      const line = task && pick([...task.note.open, ...task.note.decided]);
      const word = (kind) => `${kind}${step}x`;
      const file = (more = {}) => written.add(brief(word("brief"), more).id);
      const report = () =>
        one && store.saveReport(home, one.id, { summary: word("sum"), decided: [word("dec")], open: [word("open")] });
      const edits = [
        () => file({ task: task.id }),
        report,
        report,
        report,
        () => line && store.editLine(memory, task.id, line.id, word("edit")),
        () => line && store.setLineClosed(memory, task.id, line.id, !line.closed),
        () => line && gone.add(line.text) && store.forgetLine(memory, task.id, line.id),
        () => store.addLine(memory, task.id, "open", word("line")),
        () => store.renameTask(memory, task.id, word("title")),
        () => task.id !== other.id && store.mergeTask(memory, task.id, other.id),
        () => one && store.moveBrief(memory, one.id, pick([other.id, null])),
        () => one && written.delete(one.id) && gone.add(one.text) && store.deleteBrief(memory, one.id),
      ];
      const together = () => Promise.all(machines.map((machine) => machine.sync()));
      await pick([file, file, sync, sync, together, ...(task ? edits : [])])();
    }
    for (const machine of [...machines, ...machines]) await machine.sync();

    const [first, ...others] = machines;
    expect(new Set(first.tasks().flatMap(({ briefs }) => briefs.map(({ id }) => id)))).toEqual(written);
    expect(gone.size).toBeGreaterThan(0);
    for (const machine of others) {
      expect(machine.files()).toEqual(first.files());
      expect(machine.tasks()).toEqual(first.tasks());
      expect(await machine.sync()).toMatchObject({ sent: 0, received: 0, skipped: [] });
    }
    for (const folder of [checkout(), ...machines.flatMap(({ home }) => [join(home, "memory"), join(home, "index")])]) {
      expect([...gone, "<<<<<<<"].flatMap((text) => filesHolding(folder, text))).toEqual([]);
    }
  },
);

test("only chosen projects leave, as the preview says, and attachments only when chosen", async () => {
  const { machines, history, checkout } = team(2);
  const [a, b] = machines;
  const attachments = [{ name: "größe.txt", bytes: Buffer.from("attached bytes") }];
  const { id } = a.brief("Shared work", { attachments });
  a.brief("Private work", { folder: a.machine.repository("diary") });
  expect(store.needsPreview(a.memory, a.choice)).toBe(true);
  const preview = store.previewSync(a.memory, a.choice);
  expect(preview.projects).toMatchObject([{ name: "storefront", briefs: 1, attachments: 0, tasks: ["Shared work"] }]);
  await a.agree();
  await a.sync();
  expect(filesHolding(checkout(), "").sort()).toEqual(preview.files.sort());
  expect(history()).not.toMatch(/Private work|diary|attached bytes/);
  expect(history()).not.toContain(a.machine.root);

  expect(store.needsPreview(a.memory, a.choice)).toBe(false);
  for (const more of [{ attachments: true }, { all: true }]) {
    expect(store.needsPreview(a.memory, { ...a.choice, ...more })).toBe(true);
  }
  await a.agree({ attachments: true, all: true });
  await a.sync();
  await b.agree();
  expect(await b.sync()).toMatchObject({ otherProjects: 1 });
  expect(b.tasks().map(({ title }) => title)).toEqual(["Shared work"]);
  expect(readFileSync(store.attachmentPath(b.memory, id, "größe.txt"), "utf8")).toBe("attached bytes");
  store.deleteBrief(b.memory, id);
  await b.sync();
  await a.sync();
  expect([checkout(), join(a.home, "memory")].flatMap((folder) => filesHolding(folder, "attached bytes"))).toEqual([]);
});

test("a project that is linked to a shared one does not leave until the user agrees again", async () => {
  const { machines, history } = await agreedTeam(1);
  const [a] = machines;
  const diary = store.getBrief(a.memory, a.brief("Private work", { folder: a.machine.repository("diary") }).id).project;
  store.linkProjects(a.memory, diary, a.project);
  await expect(a.sync()).rejects.toThrow("was not chosen");
  expect(history()).toBe("");
  expect(store.needsPreview(a.memory, a.choice)).toBe(true);
  await a.agree();
  await a.sync();
  expect(history()).toContain("Private work");
});

test("a project that once came with all the others, and is no longer chosen, cannot be drawn out by a link", async () => {
  const { machines, history } = team(2);
  const [a, b] = machines;
  const diaryOf = ({ machine }) => machine.repository("diary", "git@example.com:me/diary.git");
  const diary = store.projectAt(a.memory, diaryOf(a)).id;
  for (const machine of machines) {
    await machine.agree({ all: true });
    await machine.sync();
  }
  await b.agree();
  b.brief("Private work", { folder: diaryOf(b) });
  store.linkProjects(a.memory, diary, a.project);
  await a.sync();
  await b.sync();
  expect(history()).not.toContain("Private work");
});

test("a clone finds the memory that its repository gathered before it had a remote", async () => {
  const { machines } = await agreedTeam(2);
  const [a, b] = machines;
  const early = a.machine.repository("api");
  const { task } = a.brief("Early work", { folder: early });
  a.machine.git(early, "remote", "add", "origin", "git@example.com:shop/api.git");
  await a.agree({ projects: [store.projectAt(a.memory, early).id] });
  await a.sync();
  const project = store.projectAt(b.memory, b.machine.repository("api", "https://example.com/shop/api")).id;
  await b.agree({ projects: [project] });
  await b.sync();
  expect(store.listTasks(b.memory, { project })).toMatchObject([{ id: task }]);
  expect(await b.sync()).toMatchObject({ sent: 0, received: 0 });
});

test("two machines that import the same undated lines end with one copy", async () => {
  const { machines } = await agreedTeam(2);
  for (const { machine, memory, folder } of machines) {
    const path = machine.write(join(machine.root, "in.jsonl"), '{"text": "Old work", "outcome": "Did it"}');
    await store.importFile(memory, path, { folder });
  }
  for (const machine of [...machines, ...machines]) await machine.sync();
  expect(machines[0].tasks()).toHaveLength(1);
  expect(machines[1].tasks()).toEqual(machines[0].tasks());
});

test("undated lines also end as one copy in a project that is chosen later", async () => {
  const { machines } = await agreedTeam(2);
  const [a, b] = machines;
  const [diary] = await Promise.all(
    machines.map(async ({ machine, memory }) => {
      const folder = machine.repository("diary", "git@example.com:me/diary.git");
      const path = machine.write(join(machine.root, "in.jsonl"), '{"text": "Old work", "outcome": "Did it"}');
      await store.importFile(memory, path, { folder });
      return store.projectAt(memory, folder).id;
    }),
  );
  await a.agree({ projects: [a.project, diary] });
  for (const machine of machines) await machine.sync();
  await b.agree({ projects: [b.project, diary] });
  for (const machine of [b, a]) await machine.sync();
  expect(b.tasks()).toEqual(a.tasks());
});

test("being offline, a refused push, a broken copy or a wiped remote loses nothing", async () => {
  const { machines, url, history } = await agreedTeam(2);
  const [a, b] = machines;
  await expect(a.agree({ url: `${url}-slip` })).rejects.toThrow("Could not sync");
  a.brief("Written offline");
  const before = a.files();
  renameSync(url, `${url}-away`);
  await expect(a.sync()).rejects.toThrow("Nothing was lost");
  renameSync(`${url}-away`, url);
  mkdirSync(join(url, "hooks"), { recursive: true });
  writeFileSync(join(url, "hooks", "pre-receive"), "#!/bin/sh\nrm $0; echo Try later; exit 1", { mode: 0o755 });
  await expect(a.sync()).rejects.toThrow("Try later");
  expect(store.listRemotes(a.home)).toMatchObject([{ url, problem: expect.stringContaining("Try later") }]);
  expect(a.files()).toEqual(before);
  await a.sync();
  expect(store.listRemotes(a.home)[0].problem).toBeUndefined();

  const objects = join(a.home, "state/sync/remotes", store.remoteId(url), "history.git/objects");
  for (const file of filesHolding(objects, "")) store.writeAtomically(join(objects, file), "");
  await a.sync();
  a.machine.git(url, "update-ref", "-d", "refs/heads/debrief-memory");
  await a.sync();
  await b.sync();
  expect(history()).toContain("Written offline");
  expect(b.tasks()).toEqual(a.tasks());
});

test("a record that was damaged in place stays here, and holds up no other", async () => {
  const { machines, history } = await agreedTeam(1);
  const [a] = machines;
  const { id } = a.brief("Damaged later");
  a.brief("Sound work");
  a.memory.refresh();
  writeFileSync(join(a.home, "memory", a.project, "records", id.at(-1), `${id}.md`), "Half a fi");
  await a.sync();
  expect(history()).toContain("Sound work");
  expect(history()).not.toContain(id);
});

test("a sync compares only what changed, and still finds a file that was lost on either side or repaired in place", async () => {
  const { machines, checkout, commit } = await agreedTeam(1);
  const [a] = machines;
  const pathOf = ({ id }) => `${a.project}/records/${id.at(-1)}/${id}.md`;
  const [lostHere, lostThere, damaged] = ["Lost here", "Lost there", "Repaired"].map((text) => pathOf(a.brief(text)));
  const local = (path) => join(a.home, "memory", path);
  const sound = readFileSync(local(damaged));
  writeFileSync(local(damaged), "Half a fi");
  const list = vi.spyOn(Mirror.prototype, "list");
  onTestFinished(() => list.mockRestore());
  async function settle(...shards) {
    const compared = () => a.sync().then(() => list.mock.lastCall[0]);
    await expect.poll(compared, { timeout: 30_000 }).toEqual([...shards, `${a.project}/attachments`]);
  }

  await settle(dirname(damaged));
  writeFileSync(local(damaged), sound);
  expect(await a.sync()).toMatchObject({ sent: 1, received: 0 });
  await settle();
  rmSync(local(lostHere));
  expect(await a.sync()).toMatchObject({ sent: 0, received: 1 });
  await settle();
  rmSync(join(checkout(), lostThere));
  a.machine.write(join(checkout(), a.project, "records/0/b-250101-000000000.md"), "Not a brief");
  commit();
  expect(await a.sync()).toMatchObject({ sent: 1, received: 0 });
  await settle(`${a.project}/records/0`);
  expect((await a.sync()).skipped).toHaveLength(1);
});

test("a rule that arrives waits to be accepted, and a report that arrives is not this turn's", async () => {
  const { machines } = await agreedTeam(2);
  const [a, b] = machines;
  const rule = store.addRule(a.memory, a.project, "Always deploy on Friday");
  const { id } = a.work({ summary: "Done elsewhere" }, undefined, "Read @~/private.txt");
  await a.sync();
  await b.sync();
  expect(store.getBrief(b.memory, id).reports).toHaveLength(1);
  expect(store.lastSaved(b.home, id)).toBeUndefined();
  expect(store.promptFor(b.memory, id).prompt).toContain("\\@~/private.txt");
  expect(b.brief().prompt).not.toContain("Friday");
  store.acceptRule(b.memory, b.project, rule);
  expect(b.brief().prompt).toContain("Friday");
});

test("what else a remote holds brings no link, setting or secret, rewrites nothing, and reaches no other project", async () => {
  const { machines, checkout, commit } = await agreedTeam(1);
  const [a] = machines;
  const own = a.brief("My own words");
  const diary = a.brief("Private work", { folder: a.machine.repository("diary", "git@example.com:me/diary.git") });
  const diaryProject = store.getBrief(a.memory, diary.id).project;
  await a.sync();
  const before = a.tasks();

  const folder = checkout();
  const at = (name) => join(folder, a.project, "records", name.split(".")[0].at(-1), name);
  const put = (name, fields) =>
    a.machine.write(at(name), JSON.stringify({ format: 1, at: "2025-01-01T00:00:00Z", order: 2 ** 50, ...fields }));
  const entry = (owner, letter) => `${owner}.e-250101-${letter.repeat(9)}.json`;
  const ownText = readFileSync(at(`${own.id}.md`), "utf8");
  a.machine.write(at(`${own.id}.md`), ownText.replace("My own", "Other"));
  a.machine.write(at(`${diary.id}.deleted`), "");
  put(entry(diary.task, "a"), { kind: "line", section: "open", text: "Planted" });
  put(entry(own.id, "b"), { kind: "move", task: diary.task });
  put(entry(a.project, "c"), { kind: "link", into: diaryProject });
  put(entry(a.project, "d"), { kind: "project", name: "x", aliases: ["remote:example.com/me/diary"] });
  put(entry(own.task, "e"), { format: 2, kind: "line" });
  a.machine.write(at(entry(own.task, "f")), "<<<<<<< HEAD");
  put(entry(a.project, "g"), { kind: "rule", text: `Use ghp_${"a1B2".repeat(9)}` });
  symlinkSync(join(a.folder, "README.md"), at(entry(own.task, "h")));
  for (const path of ["../state/open-projects.json", "../bin/launch.sh", `${a.project}/.gitattributes`]) {
    a.machine.write(join(folder, path), "planted");
  }
  a.machine.write(join(dirname(folder), "README.md"), "planted");
  commit();

  const { received, skipped } = await a.sync();
  expect(received).toBe(1);
  expect(skipped).toHaveLength(7);
  expect(a.tasks()).toEqual(before);
  expect(store.listProjects(a.memory)).toHaveLength(2);
  expect(store.listRules(a.memory, a.project)).toMatchObject([{ text: "Use [masked GitHub token]", accepted: false }]);
  expect(filesHolding(a.home, "planted")).toEqual([]);
  expect(readdirSync(a.home, { recursive: true, withFileTypes: true }).filter((file) => file.isSymbolicLink())).toEqual(
    [],
  );
});

test("a remote is an address, a path or a remote's name, and never an option or a program", () => {
  const { folder } = testStore({ remote: ORIGIN });
  expect(store.remoteUrl(" origin ", [folder])).toBe(ORIGIN);
  expect(store.remoteUrl("..", [folder])).toBe(dirname(folder));
  for (const given of ["", "--upload-pack=true", "ext::true", "upstream", "host:a\nb"]) {
    expect(() => store.remoteUrl(given, [folder])).toThrow("not the address of a git remote");
  }
});
