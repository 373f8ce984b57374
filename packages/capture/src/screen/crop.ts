import { centre, contains, corners, grow, overlap, toPixels } from "../boxes.ts";
import { around, type Box, type Mark, type ScreenWord } from "../model.ts";

/** A still's size in pixels, and its pixels to a point. */
export interface Screen {
  width: number;
  height: number;
  scale: number;
}

export const toFractions = (box: Box, { width, height, scale }: Screen): Box => ({
  x: (box.x * scale) / width,
  y: (box.y * scale) / height,
  width: (box.width * scale) / width,
  height: (box.height * scale) / height,
});

export const textOf = (lines: ScreenWord[][]) =>
  lines
    .filter((line) => line.length > 0)
    .map((line) => line.map(({ text }) => text).join(" "))
    .join("\n");

const within = (box: Box, { width, height }: Screen) => {
  const whole = { x: 0, y: 0, width, height };
  return overlap(box, whole) ?? { ...whole, width: 1, height: 1 };
};

const marked = (mark: Mark) => (mark.kind === "spot" ? grow(mark.box, 180, 44) : mark.box);

/** The pixels to read for a mark: more than it covers, so that words on its edge are read whole. */
export const readingArea = (mark: Mark, screen: Screen) =>
  within(toPixels(grow(marked(mark), 240, 20), screen.scale), screen);

/**
 * The pixels to keep for a mark, and the text on them, given the lines read in its reading area. A region stays as
 * it was drawn; a spot grows until it cuts no word. `surroundings` is every line that shows even in part, whole,
 * since half a key, or a password without its label, does not look like a secret.
 */
export function cropOf(mark: Mark, screen: Screen, read: ScreenWord[][]) {
  const area = readingArea(mark, screen);
  const lines = read.map((line) =>
    line.map(({ text, box }) => ({ text, box: { ...box, x: box.x + area.x, y: box.y + area.y } })),
  );
  let box = toPixels(marked(mark), screen.scale);
  if (mark.kind === "spot") {
    const touched = lines.flat().filter((word) => overlap(word.box, box));
    box = around([box, ...touched.map((word) => grow(word.box, 2 * screen.scale))].flatMap(corners));
  }
  box = within(toPixels(box, 1), screen);
  return {
    box,
    text: textOf(lines.map((line) => line.filter((word) => contains(box, centre(word.box))))),
    surroundings: textOf(lines.filter((line) => line.some((word) => overlap(word.box, box)))),
  };
}
