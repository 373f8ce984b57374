import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Machine } from "../machine.ts";
import { inSequence, readWav, silence, toWav } from "../speech.ts";

/** Chromium's flags to play this sound, once, as the microphone. */
export const microphone = (machine: Machine, audio: Float32Array) => [
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-audio-capture=${machine.write(join(machine.root, "microphone.wav"), toWav(audio))}%noloop`,
];

/** Sentences in a synthetic voice, with time before each to move the pointer. */
export async function spoken(machine: Machine, ...sentences: string[]) {
  const file = join(machine.root, "sentence.wav");
  const parts: Float32Array[] = [];
  for (const sentence of sentences) {
    await machine.run("flite", ["-voice", "slt", "--setf", "duration_stretch=1.2", "-t", sentence, "-o", file]);
    parts.push(silence(3), readWav(file));
  }
  return inSequence(...parts);
}

/** Follows the input level, which unlike the words does not lag on a busy machine. Gives a wait for sentence N's end. */
export async function followSpeech(page: Page) {
  await page.evaluate(() => {
    let quiet = Infinity;
    window.sentences = 0;
    window.debrief.subscribe(({ event, payload }) => {
      if (event !== "capture.level") return;
      quiet = payload > 0.3 ? 0 : quiet + 1;
      if (quiet === 12) window.sentences++;
    });
  });
  return (count: number) => page.waitForFunction((count) => window.sentences >= count, count, { polling: 50 });
}
