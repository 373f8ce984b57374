// The store through the CLI and the MCP server, in bare Node starts.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { debriefScript } from "@debrief/testing";
import { startServer } from "@debrief/testing/server";
import { bareNode, figure, measure } from "./measure.ts";
import { addLargeBriefs, machineWithMemory, STORE_SIZES, writer } from "./store.ts";

const TARGETS = { "debrief brief": 12, "debrief brief --task": 12, "a cold server's first answer": 12 };
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const megabytesOf = (pid: number) => Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;

async function largeBriefs(count: number) {
  const { machine, folder, project } = machineWithMemory(5000);
  const { words } = writer(Date.now() % 2 ** 31);
  const { call, child } = await startServer(machine, folder);
  addLargeBriefs(machine.support, project, count);
  console.log(`\nMemory at 5,000 briefs and ${count} of 1 MB`);
  const { bare, suggest, ...times } = await measure({
    bare: bareNode(machine),
    search_briefs: () => call("search_briefs", { query: words(1, 4) }),
    suggest: () => machine.json(["suggest", words(10, 40)], { cwd: folder }),
    "search_briefs, the commonest words": () => call("search_briefs", { query: "fix test error file" }),
    "search_briefs, a paragraph": () => call("search_briefs", { query: words(80, 80) }),
  });
  for (const [name, time] of Object.entries(times)) figure(name, time / bare, "bare starts", { most: 2 });
  figure("debrief suggest", suggest / bare, "bare starts");
  figure("the server's memory after all of these", megabytesOf(child.pid), "MB", { most: 120 });
  machine.dispose();
}

await largeBriefs(30);
for (const size of STORE_SIZES) {
  const { machine, folder, tasks } = machineWithMemory(size);
  const { words, word, sentence, between } = writer(Date.now() % 2 ** 31);
  const task = () => tasks[between(0, tasks.length - 1)];
  const debrief = (...args: string[]) => machine.json(args, { cwd: folder });
  const { call, child } = await startServer(machine, folder);
  const { id: brief } = await debrief("brief", sentence());
  console.log(`\nMemory at ${size.toLocaleString("en")} briefs`);

  const { bare, grep, ...times } = await measure({
    bare: bareNode(machine),
    grep: () => machine.run("grep", ["-rli", word(between(500, 5000)), join(machine.support, "memory")]),
    "debrief brief": () => debrief("brief", sentence()),
    "debrief brief --task": () => debrief("brief", sentence(), "--task", task()),
    "debrief show": () => debrief("show", task()),
    "debrief tasks": () => debrief("tasks"),
    "debrief search": () => debrief("search", words(1, 4)),
    "debrief suggest": () => debrief("suggest", words(10, 40)),
    "debrief note add": () => debrief("note", "add", task(), "open", sentence()),
    "a cold server's first answer": async () => {
      const cold = await startServer(machine, folder);
      await cold.call("search_briefs", { query: words(1, 4) });
      cold.child.stdin.end();
    },
    search_briefs: () => call("search_briefs", { query: words(1, 4) }),
    "search_briefs, the commonest words": () => call("search_briefs", { query: "fix test error file" }),
    save_outcome: () => call("save_outcome", { brief, summary: sentence(), decided: [sentence()] }),
    "search_briefs just after a save": () => call("search_briefs", { query: words(1, 4) }),
    list_tasks: () => call("list_tasks"),
    get_task: () => call("get_task", { id: task() }),
    get_brief: () => call("get_brief", { id: brief }),
  });
  for (const [name, time] of Object.entries(times)) {
    figure(name, time / bare, "bare starts", { most: name.startsWith("search_briefs") ? 2 : TARGETS[name] });
  }
  figure("search_briefs beside grep over the same files", grep / times.search_briefs, "times faster", { least: 2 });
  figure("the server's memory after all of these", megabytesOf(child.pid), "MB", { most: 120 });

  const { deletion } = await measure({ deletion: (round) => debrief("delete", tasks[round]) }, 3);
  figure("debrief delete, which writes the index anew", deletion / bare, "bare starts");

  async function withoutIndex(label: string, work: () => Promise<number>, target = {}) {
    rmSync(join(machine.support, "index"), { recursive: true });
    const start = performance.now();
    const megabytes = await work();
    figure(label, (performance.now() - start) / bare, "bare starts");
    figure("  its memory", megabytes, "MB", target);
  }
  await withoutIndex("debrief search that rebuilds the index", async () => {
    const args = ["--import", PRINT_PEAK, debriefScript, "search", "cart"];
    const { stderr } = await machine.run(process.execPath, args, { cwd: folder });
    return Number(stderr.trim().split("\n").at(-1)) / 1024;
  });
  const searchCold = async () => {
    const cold = await startServer(machine, folder);
    await cold.call("search_briefs", { query: "cart" });
    return megabytesOf(cold.child.pid);
  };
  await withoutIndex("a cold server's first answer, with no index", searchCold, { most: 120 });
  machine.dispose();
}
