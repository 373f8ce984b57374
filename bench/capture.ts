// Point and talk: how well it hears and reads, how soon the composer is ready, and what it costs while unused.
import { cpSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@debrief/capture";
import { loadOcr } from "@debrief/capture/ocr";
import { loadListener } from "@debrief/capture/speech";
import {
  createMachine,
  editDistance,
  inSequence,
  plainWords,
  readSpeech,
  repositoryRoot,
  silence,
} from "@debrief/testing";
import { type Desk, microphone, openDesk, TALK_KEYS } from "@debrief/testing/desk";
import { openPainter, screenTexts } from "@debrief/testing/screen-text";
import { mainScript, openElectron } from "@debrief/testing/window";
import { build } from "rolldown";
import { recordToTheLimit } from "./long-recording.ts";
import { figure, median } from "./measure.ts";

const machine = createMachine();
const dist = join(repositoryRoot, "apps/desktop/dist");
const assets = join(dist, "capture");

function percentWrong(pairs: [expected: string[], actual: string[]][]) {
  const errors = pairs.reduce((sum, [expected, actual]) => sum + editDistance(expected, actual), 0);
  return (100 * errors) / pairs.flatMap(([expected]) => expected).length;
}

async function hearing() {
  const listener = await loadListener(assets);
  const pairs = [];
  for (const { text, audio } of readSpeech()) {
    const { words } = await listener.hear(inSequence(audio, silence(1)));
    pairs.push([plainWords(text), plainWords(words.map((word) => word.text).join(""))]);
  }
  figure("Word errors on read speech", percentWrong(pairs), "%", { most: 5 });
}

async function reading() {
  const [read, painter] = [await loadOcr(assets), await openPainter(machine)];
  const tokens = (text: string) => text.match(/\w+|[^\w\s]/g) ?? [];
  const pairs = [];
  for (const { text, html, scale } of screenTexts) {
    pairs.push([tokens(text), tokens(textOf(read(await painter.paint(html, scale), scale)))]);
  }
  await painter.close();
  figure("Tokens exact in crops of code and errors", 100 - percentWrong(pairs), "%", { least: 90 });
}

/** The user stops in mid-sentence and marks at the last moment, so that both engines still have work. */
async function finishing(desk: Desk) {
  const [scene] = desk.scenes;
  await scene.setContent(
    screenTexts
      .slice(0, 4)
      .map(({ html }) => `<div style="width: 600px; margin: 40px">${html}</div>`)
      .join(""),
  );
  const app = await openElectron(machine, {
    args: microphone(machine, inSequence(...readSpeech().map(({ audio }) => audio))),
  });
  await desk.untilShortcutWorks(app);
  const shares = [];
  for (let round = 0; round < 3; round++) {
    await desk.press(TALK_KEYS);
    await app.page.waitForFunction(
      () => new Promise((heard) => window.debrief.subscribe(({ event }) => event === "capture.level" && heard(true))),
    );
    for (const block of await scene.locator("pre").all()) {
      await app.page.waitForTimeout(5000);
      await desk.dragAround(block);
    }
    const stopped = performance.now();
    await desk.press(TALK_KEYS);
    await app.page.getByRole("textbox", { name: `Text in crop ${4 * (round + 1)}` }).waitFor();
    shares.push((performance.now() - stopped) / 20_000);
  }
  await app.close();
  figure("Composer ready after a 20-second recording", median(shares), "of its length", { most: 0.1 });
}

/** The same app, with a main process built without Point and talk. */
async function buildWithout() {
  const folder = join(machine.root, "without");
  cpSync(dist, folder, { recursive: true, filter: (path) => path !== assets });
  const nothing = "export const captureHandlers = {}, toggleRecording = () => {}, announceWaitingTakes = () => {};";
  await build({
    input: join(repositoryRoot, "apps/desktop/src/main/main.ts"),
    platform: "node",
    external: ["electron"],
    plugins: [{ name: "without", load: (path) => (/capture.handlers\.ts$/.test(path) ? nothing : null) }],
    output: { file: join(folder, "main/main.cjs"), format: "cjs", codeSplitting: false, minify: true },
  });
  return join(folder, "main/main.cjs");
}

async function lyingUnused() {
  const builds = [mainScript, await buildWithout()].map((script) => ({ script, time: [], memory: [] }));
  for (let round = 0; round < 9; round++) {
    for (const { script, time, memory } of builds) {
      const start = performance.now();
      const app = await openElectron(machine, { script });
      await app.page.getByRole("heading").first().waitFor();
      time.push(performance.now() - start);
      const processes = await app.electron.evaluate(({ app }) => app.getAppMetrics());
      memory.push(processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0));
      await app.close();
    }
  }
  const [used, without] = builds;
  // Launches of one and the same build differ by a few percent.
  figure("Launch while unused", median(used.time) / median(without.time), "x without it", { most: 1.05 });
  figure("Memory while unused", median(used.memory) / median(without.memory), "x without it", { most: 1.02 });
}

const bytes = globSync(join(assets, "**/*.*")).reduce((sum, path) => sum + statSync(path).size, 0);
figure("Added to the installed app", bytes / 1e6, "MB", { most: 150 });
await hearing();
await reading();
const desk = await openDesk(machine);
try {
  await lyingUnused();
  await finishing(desk);
} finally {
  await desk.close();
  machine.dispose();
}
// Side by side, since each takes its ten minutes.
if (!process.argv.includes("--small")) await Promise.all([false, true].map(recordToTheLimit));
