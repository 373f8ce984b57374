/** Milliseconds, on the one clock that words and pointer share. */
export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** With the space before it, in languages that write one. */
  text: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The pointer over one still of a display, in that display's points. */
export interface PointerSample extends Point {
  time: number;
  still: number;
  /** `away` is on the recording bar, or off the stills. */
  state: "up" | "down" | "away";
}

export interface Mark {
  /** When it was first pointed at, which no other mark shares. */
  id: number;
  kind: "spot" | "region";
  still: number;
  /** A spot's box has no size. */
  box: Box;
  visits: Span[];
}

/** Four bytes a pixel, RGBA or BGRA. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface ScreenWord {
  text: string;
  box: Box;
}

export function around(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export const SAMPLE_RATE = 16_000;
export const LONGEST_RECORDING_MS = 10 * 60_000;

/** How the words of a brief refer to a crop, and the crop's file. */
export const cropTag = (number: number) => `[crop ${number}]`;
export const cropName = (number: number) => `crop-${number}.png`;
export const cropNumber = (name: string) => Number(/^crop-(\d+)\.png$/.exec(name)?.[1]) || undefined;
export const cropsTaggedIn = (text: string) =>
  [...text.matchAll(/\[crop (\d{1,6})]/g)].map(([, number]) => Number(number));
export const withoutCrop = (text: string, number: number) =>
  text.replace(new RegExp(String.raw`^\[crop ${number}] ?| ?\[crop ${number}]`, "gm"), "");

/** English is built in. The rest are those of Whisper's languages that its base model is of use for. */
export const LANGUAGES =
  "en ar bg ca cs da de el es fi fr he hr hu id it ja ko ms nl no pl pt ro ru sk sv th tr uk vi zh".split(" ");
