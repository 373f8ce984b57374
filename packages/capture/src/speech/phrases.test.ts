import { expect, test } from "vitest";
import { FRAME_MS, phraseLength, timeWords } from "./phrases.ts";

const stretch = (likelihood, ms) => Array(Math.round(ms / FRAME_MS)).fill(likelihood);

test("a phrase ends at a pause, and a long one at a breath", () => {
  expect(phraseLength([...stretch(1, 2000), ...stretch(0, 200)], 0)).toBe(0);
  expect(phraseLength([...stretch(1, 2000), ...stretch(0, 640)], 0) * FRAME_MS).toBeGreaterThan(2000);
  expect(phraseLength([...stretch(1, 7000), ...stretch(0, 200)], 0) * FRAME_MS).toBeGreaterThan(7000);
});

test("speech with no break is cut where it is faintest", () => {
  expect(phraseLength([...stretch(1, 11_200), 0.6, ...stretch(1, 800)], 0) * FRAME_MS).toBe(11_200);
});

test("words are timed within the voice, not the pauses", () => {
  const voice = [...stretch(0, 320), ...stretch(1, 320), ...stretch(0, 480), ...stretch(1, 320)];
  expect(timeWords("Move this", voice, 1000)).toEqual([
    { text: " Move", start: 1352, end: 1640 },
    { text: " this", start: 2152, end: 2440 },
  ]);
});

test("writing without spaces is split into words and joins up unchanged", () => {
  const words = timeWords("このボタンは、青です。", stretch(1, 2000), 0).map(({ text }) => text);
  expect(words[0]).toBe(" この");
  expect(words.join("")).toBe(" このボタンは、青です。");
});
