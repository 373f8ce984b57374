import { join } from "node:path";
import {
  createMachine,
  editDistance,
  hasReadSpeech,
  inSequence,
  lacks,
  plainWords,
  readSpeech,
  silence,
} from "@debrief/testing";
import { afterAll, expect, test } from "vitest";
import { copyAssets } from "../assets.ts";
import { loadListener } from "./index.ts";

const machine = createMachine();
const assets = join(machine.root, "assets");
copyAssets(assets);
afterAll(machine.dispose);

test("silence, hum, hiss and key clicks give no words", async () => {
  const listener = await loadListener(assets);
  const noise = (at) => (Math.sin(at * 12.9898) * 43_758.5453) % 1;
  const sounds = [() => 0, (at) => Math.sin(at / 50) / 5, (at) => noise(at) / 10, (at) => noise(at) * (at % 3000 < 99)];
  for (const sound of sounds) {
    expect(await listener.hear(silence(2).map((_, at) => sound(at)))).toEqual({ speech: [], words: [] });
  }
  expect(await listener.finish()).toEqual([]);
});

test.skipIf(lacks("pocketsphinx-testdata", hasReadSpeech))(
  "speech becomes timed words as it comes, before the recording ends",
  async () => {
    const listener = await loadListener(assets);
    const { audio, text } = readSpeech().at(-1);
    const recording = inSequence(silence(2), audio, silence(1));
    const words = [];
    for (let at = 0; at < recording.length; at += 1000) {
      words.push(...(await listener.hear(recording.slice(at, at + 1000))).words);
    }
    expect(await listener.finish()).toEqual([]);
    expect(editDistance(plainWords(text), plainWords(words.map((word) => word.text).join("")))).toBeLessThan(2);
    expect(words[0].start).toBeGreaterThan(2000);
    expect(words[0].start).toBeLessThan(2600);
    expect(words.at(-1).end).toBeGreaterThan(4700);
  },
);
