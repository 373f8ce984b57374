import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deliver, forgetLine, getBrief, getTask, importFile, listTasks, setProjectOpen } from "@debrief/briefs";
import { startServer } from "@debrief/testing/server";
import { testStore } from "@debrief/testing/store";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";

async function served() {
  const store = testStore();
  return { ...store, ...(await startServer(store.machine, store.folder)) };
}

test("it offers five short tools, and only save_outcome is loaded up front", async () => {
  const { tools } = await (await served()).client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    "get_brief",
    "get_task",
    "list_tasks",
    "save_outcome",
    "search_briefs",
  ]);
  expect(tools.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"]).map(({ name }) => name)).toEqual([
    "save_outcome",
  ]);
  expect(JSON.stringify(tools).length).toBeLessThan(3500);
});

test("a saved report is in every tool's answer, and a forgotten line in none", async () => {
  const { call, brief, memory, note } = await served();
  const { id, task } = brief();
  await call("save_outcome", { brief: id, summary: "Carts merge.", decided: ["Use zanzibar"], open: ["Coupons"] });
  const answers = () =>
    Promise.all([
      call("get_task", { id: task }),
      call("get_brief", { id }),
      call("search_briefs", { query: "zanzibar" }),
    ]);
  for (const answer of await answers()) expect(answer).toContain("Use zanzibar");
  expect(await call("search_briefs", { query: "zanzibar" })).toContain(id);
  expect(await call("list_tasks", { state: "open" })).toBe(`${task} [open] Merge the guest cart at sign-in`);
  expect(await call("list_tasks", { state: "done" })).toBe("No tasks.");
  forgetLine(memory, task, note(task).decided[0].id);
  for (const answer of await answers()) expect(answer).not.toContain("Use zanzibar");
});

test("closes takes the ids that get_task shows, and says when one is unknown", async () => {
  const { call, work, note } = await served();
  const { id, task } = work({ open: ["Coupons"] });
  const [, line] = /- Coupons \[([^,]+),/.exec(await call("get_task", { id: task }));
  expect(await call("save_outcome", { brief: id, did: ["Coupons"], closes: [line, "o7"] })).toContain("1 of `closes`");
  expect(note(task).open).toMatchObject([{ closed: true }]);
});

test("a line that was overturned or finished is never answered as if it held", async () => {
  const { call, work, note } = await served();
  const { id, task } = work({ decided: ["Use zanzibar", "Keep it"], open: ["Coupons"] });
  work({ summary: "Changed course.", closes: [note(task).decided[0].id, note(task).open[0].id] }, task);
  expect(await call("search_briefs", { query: "zanzibar" })).toContain("(since overturned) Use zanzibar");
  expect(await call("get_brief", { id })).toMatch(
    /- \(since overturned\) Use zanzibar\n- Keep it\n.*- \(since closed\) Coupons/s,
  );
});

test("work that began without a brief is filed by title or by task", async () => {
  const { call, memory } = await served();
  await call("save_outcome", { title: "Speed up the build", summary: "Cached." });
  const [{ id, title }] = listTasks(memory);
  await call("save_outcome", { task: id, summary: "Cached more." });
  expect(title).toBe("Speed up the build");
  expect(getTask(memory, id)).toMatchObject({ note: { stands: { text: "Cached more." } }, briefs: [{}, {}] });
});

test("a call that cannot be served names the cause and stores nothing", async () => {
  const { call, brief, memory } = await served();
  const { id } = brief();
  const refusals = [
    [{ brief: id }, "empty"],
    [{ summary: "Done." }, "`task` or `title`"],
    [{ title: "New", summary: " " }, "empty"],
    [{ brief: "b-270102-000000000", summary: "Done." }, /no brief .* `title`/],
    [{ brief: "../../etc", summary: "Done." }, "no brief"],
    [{ brief: id, status: "finished" }, "status"],
    [{ brief: id, summary: "Done.", decisions: ["Keep it"] }, /no field "decisions".*decided/],
    [{ brief: id, files: Array.from({ length: 270_000 }, (_, place) => place.toString(36)) }, "limit of 16 MB"],
    [{ brief: id, summary: "x".repeat(1024 * 1024 + 1) }, "limit of 1 MB"],
  ];
  for (const [input, cause] of refusals) await expect(call("save_outcome", input)).rejects.toThrow(cause);
  expect(listTasks(memory)).toMatchObject([{ state: "draft" }]);
});

test("two agents save at once, and both reports exist", async () => {
  const { call, brief, machine, folder, memory } = await served();
  const other = await startServer(machine, folder);
  const { id } = brief();
  const saves = [call, other.call].flatMap((save, agent) =>
    [1, 2, 3].map((round) => save("save_outcome", { brief: id, summary: `Agent ${agent}, round ${round}.` })),
  );
  await Promise.all(saves);
  expect(getBrief(memory, id).reports).toHaveLength(6);
});

test("an agent reads another project only if a brief was pasted into it or the user opened that project", async () => {
  const { call, brief, machine, memory, home, folder } = await served();
  const { id, task, prompt } = brief("Rotate zanzibar", { folder: machine.repository("billing") });
  const listed = async () => (await call("list_tasks")) + (await call("search_briefs", { query: "rotate" }));
  await expect(call("get_brief", { id })).rejects.toThrow("another project");
  await expect(call("save_outcome", { task, summary: "Done." })).rejects.toThrow("another project");
  deliver(home, { brief: id, agent: "claude", session: "one", folder, prompt });
  expect(await call("get_brief", { id })).toContain("zanzibar");
  await expect(call("get_task", { id: task })).rejects.toThrow("another project");
  expect(await listed()).not.toContain("zanzibar");
  setProjectOpen(memory, getTask(memory, task).project, true);
  expect(await call("get_task", { id: task })).toContain("zanzibar");
  expect(await listed()).toContain("zanzibar");
});

test("an editor that starts the server elsewhere gets the project that it names as its root", async () => {
  const { machine, folder, brief } = testStore();
  const { task } = brief();
  const editor = new Client({ name: "editor", version: "1" }, { capabilities: { roots: {} } });
  editor.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(folder).href }] }));
  expect(await (await startServer(machine, machine.home, { client: editor })).call("list_tasks")).toContain(task);
});

test("a long answer comes in pages that hold all of it", async () => {
  const { call, brief } = await served();
  const { id } = brief(Array.from({ length: 4000 }, (_, place) => `word${place}`).join("\n"));
  const first = await call("get_brief", { id });
  const pages = Number(/Page 1 of (\d+)/.exec(first)[1]);
  const all = await Promise.all(Array.from({ length: pages }, (_, page) => call("get_brief", { id, page: page + 1 })));
  expect(all.join("\n").match(/word\d+/g)).toHaveLength(4000);
  await expect(call("get_brief", { id, page: pages + 1 })).rejects.toThrow(`last page is ${pages}`);
});

test("a flag that the agent's client adds to a call is passed over", async () => {
  const { call, brief } = await served();
  expect(await call("save_outcome", { brief: brief().id, summary: "Done.", wait_for_previous: true })).toContain(
    "Saved",
  );
});

test("while a large index is rebuilt, reports are saved at once, and each only once", async () => {
  const { call, brief, machine, folder, memory, home } = await served();
  const { id } = brief();
  const lines = Array.from({ length: 1200 }, (_, place) => JSON.stringify({ text: `Ticket word${place}` }));
  await importFile(memory, machine.write(join(machine.home, "old.jsonl"), lines.join("\n")), { folder });
  memory.close();
  rmSync(join(home, "index"), { recursive: true });
  const answers = [];
  await Promise.all(
    [
      call("search_briefs", { query: "word77", limit: 1 }),
      call("save_outcome", { title: "Speed up the build", summary: "Cached." }),
      call("save_outcome", { brief: id, summary: "Carts merge.", closes: ["o1"] }),
    ].map(async (answer) => answers.push(await answer)),
  );
  expect(answers[0]).toBe(`Saved as partial on brief ${id}.`);
  expect(answers.join()).toContain("Ticket word77");
  expect(getBrief(memory, id).reports).toHaveLength(1);
  expect(listTasks(memory)).toHaveLength(1202);
});

test("it ends when its agent does", async () => {
  const { call, child } = await served();
  await call("list_tasks");
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});
