// The window, in Electron and in a browser through `debrief serve`. On Linux, run it under `xvfb-run -a`.
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileBrief, openMemory, saveReport } from "@debrief/briefs";
import { lacks, type Machine } from "@debrief/testing";
import {
  type App,
  chromiumProgram,
  electronProgram,
  mainScript,
  openBrowser,
  openElectron,
  sandboxFlags,
} from "@debrief/testing/window";
import type { Page } from "@playwright/test";
import { figure, median } from "./measure.ts";
import { machineWithMemory, STORE_SIZES, writer } from "./store.ts";

const LAUNCHES = 9;
const IDLE_MS = 5000;

async function launch(machine: Machine, script: string, settleMs: number) {
  const start = performance.now();
  const env = { APP_SCRIPT: script, SETTLE_MS: String(settleMs) };
  const child = machine.start(electronProgram, [join(import.meta.dirname, "window-launch.cjs"), ...sandboxFlags], {
    env,
  });
  const closed = once(child, "close");
  child.stderr.resume();
  const result = { ms: Number.NaN, megabytes: Number.NaN };
  for await (const line of createInterface(child.stdout)) {
    if (line === "drawn") result.ms = performance.now() - start;
    if (line.startsWith("kilobytes")) result.megabytes = Number(line.split(" ")[1]) / 1024;
  }
  await closed;
  return result;
}

async function launches(machine: Machine, label: string) {
  const pair = async (settleMs: number) => [
    await launch(machine, "", settleMs),
    await launch(machine, mainScript, settleMs),
  ];
  await pair(1000);
  const pairs = [];
  for (let round = 0; round < LAUNCHES; round++) pairs.push(await pair(0));
  const [emptyMs, appMs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].ms)));
  figure(`${label}: launch to a usable list (${appMs.toFixed(0)} ms)`, appMs / emptyMs, "x empty window", {
    most: 1.5,
  });
  const [empty, app] = await pair(3000);
  figure(`${label}: memory (${app.megabytes.toFixed(0)} MB)`, app.megabytes / empty.megabytes, "x empty window", {
    most: 1.5,
  });
}

/** The longest time between two frames while `work` runs. At 60 Hz it is at least 16.7 ms. */
async function longestFrame(page: Page, work: () => Promise<unknown>) {
  const frames = await page.evaluateHandle(() => {
    const frames = { longest: 0, last: performance.now(), stopped: false };
    requestAnimationFrame(function tick() {
      const now = performance.now();
      frames.longest = Math.max(frames.longest, now - frames.last);
      frames.last = now;
      if (!frames.stopped) requestAnimationFrame(tick);
    });
    return frames;
  });
  await work();
  return frames.evaluate((frames) => Object.assign(frames, { stopped: true }).longest);
}

async function reportDelay(page: Page, machine: Machine, folder: string, round: string) {
  const memory = openMemory({ home: machine.support });
  const { id } = fileBrief(memory, { text: `Round ${round} of the benchmark`, folder });
  memory.close();
  await page
    .getByRole("option", { name: `Round ${round} of` })
    .first()
    .click();
  await page.getByRole("heading", { name: `Round ${round} of` }).waitFor();
  const decision = `Decision on ${id}`;
  const seen = await page.evaluateHandle(
    (text) => ({
      at: new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(".note").textContent.includes(text)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document, { childList: true, subtree: true });
      }),
    }),
    decision,
  );
  const saved = Date.now();
  saveReport(machine.support, id, { summary: "Measured.", decided: [decision] });
  return (await seen.evaluate(({ at }) => at)) - saved;
}

async function idle({ page, electron }: App, label: string) {
  let calls = 0;
  page.on("request", () => calls++);
  const cpu = () =>
    electron?.evaluate(({ app }) => app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0));
  await sleep(2000);
  calls = 0;
  const before = await cpu();
  await sleep(IDLE_MS);
  if (electron)
    figure(`${label}: processor time while idle`, (100_000 * ((await cpu()) - before)) / IDLE_MS, "% of a core");
  else figure(`${label}: requests while idle`, calls, "", { most: 0 });
}

async function use(app: App, machine: Machine, folder: string, label: string) {
  const { page, electron } = app;
  await page.locator(".note").waitFor();
  if (!electron) {
    await page.reload({ waitUntil: "commit" });
    const loaded = await page.waitForFunction(() => document.querySelector("[role=option]") && performance.now());
    figure(`${label}: page load to a usable list`, await loaded.jsonValue(), "ms");
    await page.locator(".note").waitFor();
  }
  await page.getByRole("listbox").focus();
  await sleep(1000);

  const switching = await longestFrame(page, async () => {
    for (const key of [...Array(40).fill("ArrowDown"), "End", "PageUp", "Home"])
      await page.keyboard.press(key, { delay: 100 });
  });
  figure(`${label}: longest frame, switching task`, switching, "ms", { most: 50 });

  await page.keyboard.press("ControlOrMeta+K");
  await sleep(500);
  const typing = await longestFrame(page, () =>
    page.keyboard.type(`the fix ${writer(Date.now()).words(5, 5)}`, { delay: 80 }),
  );
  figure(`${label}: longest frame, typing in search`, typing, "ms", { most: 50 });
  await page.keyboard.press("Escape");

  const delays = [];
  for (let round = 0; round < 7; round++)
    delays.push(await reportDelay(page, machine, folder, `${round}${electron ? "e" : "b"}`));
  figure(`${label}: saved report on screen, slowest of 7`, Math.max(...delays), "ms", { most: 300 });
  await idle(app, label);
  figure(`${label}: elements in the page`, await page.evaluate(() => document.querySelectorAll("*").length), "");
  await app.close();
}

async function whileIndexing(machine: Machine, label: string) {
  await rm(join(machine.support, "index"), { recursive: true });
  const { page, close } = await openElectron(machine);
  await page.getByRole("progressbar").waitFor();
  await sleep(500);
  const longest = await longestFrame(page, () =>
    page.getByRole("progressbar").waitFor({ state: "detached", timeout: 0 }),
  );
  figure(`${label}: longest frame while the index is rebuilt`, longest, "ms");
  await close();
}

for (const size of STORE_SIZES) {
  const { machine, folder } = machineWithMemory(size);
  const briefs = size.toLocaleString("en");
  await machine.debrief(["connect"]);
  if (!lacks("Electron and a display", electronProgram)) {
    await launches(machine, `App, ${briefs}`);
    await use(await openElectron(machine), machine, folder, `App, ${briefs}`);
    await whileIndexing(machine, `App, ${briefs}`);
  }
  if (!lacks("Chromium", chromiumProgram)) await use(await openBrowser(machine), machine, folder, `Browser, ${briefs}`);
  machine.dispose();
}
