import type { Box, Point } from "./model.ts";

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const contains = (box: Box, { x, y }: Point) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export const grow = (box: Box, x: number, y = x): Box => ({
  x: box.x - x,
  y: box.y - y,
  width: box.width + 2 * x,
  height: box.height + 2 * y,
});

export const corners = (box: Box): Point[] => [box, { x: box.x + box.width, y: box.y + box.height }];

export function overlap(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The smallest box of whole pixels that covers `box` at this scale. */
export function toPixels(box: Box, scale: number): Box {
  const [x, y] = [Math.floor(box.x * scale), Math.floor(box.y * scale)];
  return {
    x,
    y,
    width: Math.ceil((box.x + box.width) * scale) - x,
    height: Math.ceil((box.y + box.height) * scale) - y,
  };
}
