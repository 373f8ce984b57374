import type { Bitmap } from "../model.ts";

/** One byte a pixel. */
export type Grey = Bitmap;

/** Red and blue weigh the same, so the order of the channels does not matter. */
function toGrey({ width, height, data }: Bitmap): Grey {
  const grey = new Uint8Array(width * height);
  for (let at = 0; at < grey.length; at++) {
    grey[at] = ((data[at * 4] as number) + 2 * (data[at * 4 + 1] as number) + (data[at * 4 + 2] as number)) >> 2;
  }
  return { width, height, data: grey };
}

/** How far each pixel is from the commonest shade around it, which on a screen is the background. */
function contrast({ width, height, data }: Grey, radius: number): Grey {
  const result = new Uint8Array(data.length);
  const counts = new Int32Array(64);
  for (let y = 0; y < height; y++) {
    const [top, bottom] = [Math.max(0, y - radius), Math.min(height - 1, y + radius)];
    const count = (x: number, change: number) => {
      if (x < 0 || x >= width) return;
      for (let row = top; row <= bottom; row++) (counts[(data[row * width + x] as number) >> 2] as number) += change;
    };
    counts.fill(0);
    for (let x = 0; x < radius; x++) count(x, 1);
    for (let x = 0; x < width; x++) {
      count(x + radius, 1);
      count(x - radius - 1, -1);
      let commonest = 0;
      for (let shade = 1; shade < 64; shade++) {
        if ((counts[shade] as number) > (counts[commonest] as number)) commonest = shade;
      }
      result[y * width + x] = Math.max(0, Math.abs((data[y * width + x] as number) - (commonest * 4 + 1.5)) - 2);
    }
  }
  return { width, height, data: result };
}

/** A stretch of one shade that is wider than any letter is a rule or a box, whose corners would be read as letters. */
function eraseBoxes(ink: Grey, { width, data }: Grey, widestLetter: number) {
  for (let start = 0, at = 1; at <= data.length; at++) {
    if (at % width > 0 && data[at] === data[start]) continue;
    if (at - start > widestLetter) ink.data.fill(0, start, at);
    start = at;
  }
  return ink;
}

/** Stretches rows with Catmull-Rom interpolation and transposes, so that doing it twice scales both ways. */
function stretch({ width, height, data }: Grey, zoom: number): Grey {
  const stretched = Math.round(width * zoom);
  const result = new Uint8ClampedArray(stretched * height);
  for (let x = 0; x < stretched; x++) {
    const source = (x + 0.5) / zoom - 0.5;
    const t = source - Math.floor(source);
    const column = (offset: number) => Math.min(width - 1, Math.max(0, Math.floor(source) + offset));
    const [x0, x1, x2, x3] = [column(-1), column(0), column(1), column(2)];
    for (let y = 0, row = 0; y < height; y++, row += width) {
      const a = data[row + x0] as number;
      const b = data[row + x1] as number;
      const c = data[row + x2] as number;
      const d = data[row + x3] as number;
      result[x * height + y] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    }
  }
  return { width: height, height: stretched, data: new Uint8Array(result.buffer) };
}

/**
 * A piece of the screen as Tesseract expects a page: large dark text on white, whether it came from a dark theme,
 * a filled button or both at once. `scale` is the display's pixels to a point.
 */
export function toInk(bitmap: Bitmap, scale: number, zoom: number): Grey {
  const grey = toGrey(bitmap);
  const strokes = eraseBoxes(contrast(grey, Math.round(12 * scale)), grey, 48 * scale);
  const ink = stretch(stretch(strokes, zoom), zoom);
  return { ...ink, data: ink.data.map((strength) => 255 - Math.min(255, strength * 1.4)) };
}
