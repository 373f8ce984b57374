import { expect, test } from "vitest";
import { cropOf, readingArea } from "./crop.ts";

const mark = (kind, x, y, width = 0, height = 0) => ({ kind, box: { x, y, width, height } });
const screenAt = (scale) => ({ width: 1280 * scale, height: 800 * scale, scale });

/** Crops a screen that has these words, as [text, x, width], on the line at y = 400. */
function crop(marked, words) {
  const area = readingArea(marked, screenAt(1));
  const line = words.map(([text, x, width]) => ({ text, box: { x: x - area.x, y: 400 - area.y, width, height: 12 } }));
  return cropOf(marked, screenAt(1), [line]);
}

test.each([1, 1.25, 2])("a region covers the same part of a display at scale %d", (scale) => {
  expect(cropOf(mark("region", 100, 200, 400, 80), screenAt(scale), []).box).toEqual({
    x: 100 * scale,
    y: 200 * scale,
    width: 400 * scale,
    height: 80 * scale,
  });
});

test("a spot in a corner stays on the screen", () => {
  expect(cropOf(mark("spot", 1279, 0), screenAt(1), []).box).toEqual({ x: 1099, y: 0, width: 181, height: 44 });
});

test("a spot grows to hold a word that its edge would cut, and leaves out words beyond", () => {
  const { box, text } = crop(mark("spot", 600, 400), [
    ["await", 580, 40],
    ["mergeGuestCart", 760, 110],
    ["elsewhere", 900, 70],
  ]);
  expect(text).toBe("await mergeGuestCart");
  expect(box.x + box.width).toBe(872);
});

test("a region's text is what is inside it, and its surroundings are the whole line", () => {
  const words = [
    ["PASSWORD=", 400, 80],
    ["hunter2", 505, 60],
  ];
  expect(crop(mark("region", 500, 390, 100, 30), words)).toMatchObject({
    text: "hunter2",
    surroundings: "PASSWORD= hunter2",
  });
});
