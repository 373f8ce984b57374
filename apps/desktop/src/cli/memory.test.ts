import { readFileSync } from "node:fs";
import { join } from "node:path";
import { debriefScript } from "@debrief/testing";
import { filesHolding, testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";

function terminal() {
  const store = testStore();
  const { machine, folder: cwd } = store;
  return {
    ...store,
    json: (...args: string[]) => machine.json(args, { cwd }),
    run: (args: string[], input?: string | Buffer) => machine.debrief(args, { cwd, input }),
  };
}

test("a brief, its outcome.md and the task's next brief, with the public JSON of each command", async () => {
  const { json, run, machine } = terminal();
  const log = machine.write(join(machine.home, "build log.txt"), "TypeError");
  const { id, task, prompt, outcomePath } = await json("brief", "Merge the guest cart", "--attach", log);
  expect(readFileSync(/@"(.+)"/.exec(prompt)[1], "utf8")).toBe("TypeError");
  machine.write(
    outcomePath,
    "Carts merge.\n\n## Did\n- Merged\n## Decided\n- Keep it\n## Open\n- Coupons\n## Files\n- a.ts",
  );
  const report = { status: "partial", confirmed: true, summary: "Carts merge.", did: ["Merged"], decided: ["Keep it"] };
  expect(await json("show", id)).toMatchObject({
    id,
    task,
    reports: [{ ...report, open: ["Coupons"], files: ["a.ts"] }],
  });
  expect(await json("tasks")).toMatchObject([{ id: task, title: "Merge the guest cart", state: "open" }]);
  expect((await run(["brief", "-", "--task", task], "\ufeffNow coupons\r\n")).stdout).toMatch(
    /^Now coupons\n.*Keep it/s,
  );
  expect((await run(["show", task])).stdout).toMatch(/^# Merge the guest cart\n.*## Decided\n- Keep it/s);
});

test("the project is the current folder's, unless --project or --all is given", async () => {
  const { json, machine } = terminal();
  const billing = machine.repository("billing");
  await json("brief", "Send invoices", "--project", billing);
  expect(await json("tasks")).toEqual([]);
  for (const scope of [["--project", billing], ["--all"]]) expect(await json("tasks", ...scope)).toHaveLength(1);
});

test("every edit of a note, a task, a rule and a project has a command", async () => {
  const { json, work, note, brief, machine } = terminal();
  const [{ task }, other] = [work({ open: ["Coupons"] }), work({ summary: "Other." })];
  const line = (await json("note", "add", task, "decided", "Keep", "it")).id;
  await json("note", "edit", task, line, "Keep all");
  await json("note", "close", task, note(task).open[0].id);
  expect(note(task)).toMatchObject({ decided: [{ text: "Keep all" }], open: [{ closed: true }] });
  await json("note", "forget", task, line);
  expect(note(task).decided).toEqual([]);
  await json("task", "rename", task, "Carts");
  await json("task", "merge", other.task, task);
  await json("task", "finish", task);
  expect(await json("tasks")).toMatchObject([{ title: "Carts", state: "done" }]);
  const moved = (await json("move", other.id)).id;
  await json("delete", task);
  expect(await json("tasks")).toMatchObject([{ id: moved }]);

  const rule = (await json("rules", "add", "Use pnpm")).id;
  expect(brief().prompt).toContain("Use pnpm");
  await json("rules", "remove", rule);
  expect(await json("rules", "list")).toEqual([]);
  await json("projects", "rename", "Shop");
  const [shop] = await json("projects", "list");
  await json("projects", "link", shop.id, "--project", machine.repository("billing"));
  expect(await json("projects", "list")).toMatchObject([{ name: "Shop", members: Array(2).fill(expect.any(String)) }]);
});

test.each([
  [["brief", " "], "is empty"],
  [["brief", "Go", "--task", "t-nope"], "There is no task"],
  [["brief", "Go", "--attach", "missing.png"], "does not exist"],
  [["brief", "Go", "--attach", "."], "is not a file"],
  [["brief", "Go", "--project", "missing"], "is not a folder"],
  [["brief", "-"], "limit of 1 MB", "x".repeat(1024 * 1024 + 1)],
  [["brief", "-"], "not UTF-8", Buffer.from("\ufeffGo", "utf16le")],
  [["show", "../../etc/passwd"], "There is no brief"],
  [["taks"], "taks"],
])("%j fails on stderr with the cause, and files nothing", async (args, cause, input?) => {
  const { run, json } = terminal();
  expect(await run([...args, "--json"], input)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(await json("tasks", "--all")).toEqual([]);
});

test("a report cannot steer the terminal", async () => {
  const { run, work } = terminal();
  const { id, task } = work({ summary: "Done \x1b]0;title\x07\x1b[2J" }, undefined, "Title \x1b[31m");
  for (const args of [["show", id], ["show", task], ["tasks"]]) {
    const { stdout } = await run(args);
    expect(stdout).toContain("Title");
    expect(stdout).not.toContain("\x1b");
  }
});

test("a text may begin with a dash, and a mistyped option is still refused", async () => {
  const { json, run, note } = terminal();
  const { task, prompt } = await json("brief", "- Fix the cart\n- Add a test");
  expect(prompt).toMatch(/^- Fix the cart\n- Add a test\n/);
  expect(await json("suggest", "- Fix the cart")).toMatchObject([{ task }]);
  await json("note", "add", task, "open", "--force is ignored");
  expect(note(task).open).toMatchObject([{ text: "--force is ignored" }]);
  expect((await run(["brief", "Go on", "--tsak", task])).stderr).toContain("unknown option");
});

test("on a disk that takes no more, memory can still be read and deleted from", async () => {
  const { machine, folder: cwd, home, memory, work, brief } = terminal();
  const { id } = work({ summary: "Carts merge." });
  const unwanted = brief("Rotate zanzibar");
  memory.refresh();
  memory.close();
  const full = (...args: string[]) =>
    machine.run("sh", ["-c", 'ulimit -f 0; exec "$@"', "sh", process.execPath, debriefScript, ...args], { cwd });
  expect((await full("search", "merge")).stdout).toContain(id);
  expect(await full("brief", "More")).toMatchObject({ code: 1, stderr: expect.stringContaining("file too large") });
  expect(await full("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("full or read-only") });
  expect(await full("delete", unwanted.id)).toMatchObject({ code: 0 });
  expect(filesHolding(home, "zanzibar")).toEqual([]);
});

test("a dry run of sync starts no project", async () => {
  const { json, machine } = terminal();
  await json("sync", join(machine.root, "remote.git"), "--dry-run");
  expect(await json("projects", "list")).toEqual([]);
});
