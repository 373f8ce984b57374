// A recording as long as its limit, in real time: read speech as the microphone, and a pointer that keeps marking code.
import assert from "node:assert";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cropsTaggedIn, LONGEST_RECORDING_MS, SAMPLE_RATE } from "@debrief/capture";
import { createMachine, editDistance, inSequence, plainWords, readSpeech, silence } from "@debrief/testing";
import { microphone, openDesk, TALK_KEYS } from "@debrief/testing/desk";
import { electronProgram, openElectron } from "@debrief/testing/window";
import { figure } from "./measure.ts";
import { writer } from "./store.ts";

const DATA_MB = 2048;
const MARGIN_MS = 5000;
const REST_MS = 4000;
const [COLUMNS, ROWS] = [8, 20];

/** The same sentences over and over, for longer than the limit, each with the time at which it ends. */
function reading() {
  const sentences = [];
  for (let ends = 0; ends < LONGEST_RECORDING_MS + MARGIN_MS; ) {
    for (const { text, audio } of readSpeech()) {
      ends += (audio.length / SAMPLE_RATE + 1) * 1000;
      sentences.push({ text, ends, audio: inSequence(audio, silence(1)) });
    }
  }
  return sentences;
}

function screenOfNames() {
  const { word } = writer(Date.now() % 2 ** 31);
  const names = Array.from({ length: COLUMNS * ROWS }, () => `<code>get_${word()}_${word()}()</code>`);
  const grid = `display: grid; grid: repeat(${ROWS}, 32px) / repeat(${COLUMNS}, 156px); font-size: 11px`;
  return `<main style="${grid}">${names.join("")}</main>`;
}

/** Just below the limit the user stops it; just above, it has to end by itself. */
export async function recordToTheLimit(above: boolean) {
  const machine = createMachine();
  await machine.json(["brief", "Go"], { cwd: machine.repository() });
  const desk = await openDesk(machine);
  try {
    const [scene] = desk.scenes;
    await scene.setContent(screenOfNames());
    const capped = `#!/bin/sh\nexec prlimit --data=${DATA_MB * 1024 * 1024} "${electronProgram}" "$@"\n`;
    const program = machine.write(join(machine.root, "capped"), capped);
    chmodSync(program, 0o755);
    const sentences = reading();
    const args = microphone(machine, inSequence(...sentences.map(({ audio }) => audio)));
    const app = await openElectron(machine, { program, args });
    await desk.untilShortcutWorks(app);

    await desk.press(TALK_KEYS);
    const length = LONGEST_RECORDING_MS - (above ? 0 : MARGIN_MS);
    const end = performance.now() + length;
    const memory = [];
    for (let rest = 0; performance.now() < end; rest++) {
      await desk.pointAt(scene.locator("code").nth(rest));
      const processes = await app.electron.evaluate(({ app }) => app.getAppMetrics());
      memory.push(processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024);
      await sleep(Math.max(0, Math.min(REST_MS, end - performance.now())));
    }
    if (!above) await desk.press(TALK_KEYS);
    await app.page.getByRole("textbox", { name: "Text in crop 1", exact: true }).waitFor({ timeout: length });
    const waited = performance.now() - end;

    const text = await app.page.getByRole("textbox", { name: "Brief" }).inputValue();
    const said = plainWords(sentences.flatMap(({ text, ends }) => (ends <= length ? text : [])).join(" "));
    const heard = plainWords(text.replace(/\[crop \d+]/g, "")).slice(0, said.length);
    figure(
      `a recording, just ${above ? "above" : "below"} 10 minutes: ready after`,
      (100 * waited) / length,
      "% of its length",
    );
    figure("  its word errors", (100 * editDistance(said, heard)) / said.length, "%");
    figure("  the app's memory after a minute", memory[60_000 / REST_MS], "MB");
    figure(`  and at its peak, with each process capped at ${DATA_MB} MB`, Math.max(...memory), "MB");
    assert.equal(await app.page.getByText("ended at its limit").count(), Number(above));
    await app.page.getByAltText(`Crop ${Math.max(...cropsTaggedIn(text))}`, { exact: true }).waitFor();
    await app.close();
  } finally {
    await desk.close();
    machine.dispose();
  }
}
