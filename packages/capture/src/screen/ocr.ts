import { createRequire } from "node:module";
import { join } from "node:path";
import type { Bitmap, ScreenWord } from "../model.ts";
import { unpack } from "../packed.ts";
import { toInk } from "./ink.ts";

interface Tesseract {
  FS: { writeFile(path: string, data: Uint8Array): void };
  TessBaseAPI: new () => {
    Init(folder: string, language: string, engine: number): number;
    SetVariable(name: string, value: string): void;
    SetImageFile(orientation: number, angle: number): number;
    Recognize(monitor: null): number;
    GetTSVText(page: number): string;
  };
}

const LSTM_ONLY = 1;
const SINGLE_BLOCK = "6";
/** Pixels to a point at which Tesseract reads interface text best. */
const READING_SCALE = 2.5;
/** How round icons and wide gaps come out. */
const ICON = /^(?:[©®]|~~+)$/;

function readWord(row: string, zoom: number) {
  const cells = row.split("\t");
  const pixels = (column: number) => Number(cells[column]) / zoom;
  return {
    line: cells.slice(2, 5).join(),
    box: { x: pixels(6), y: pixels(7), width: pixels(8), height: pixels(9) },
    confidence: Number(cells[10]),
    // Code has straight quotes, which a reader trained on books curls.
    text: (cells[11] ?? "").trim().replace(/[“”]/g, '"').replace(/[‘’]/g, "'"),
  };
}

/** Icons and the corners of boxes are read as lone or doubtful letters. */
const isWriting = ({ text, confidence }: ReturnType<typeof readWord>) =>
  /\w{4}/.test(text) || (confidence >= 80 && !/^\p{L}$/u.test(text));

export async function loadOcr(assets: string) {
  const start = createRequire(assets)(join(assets, "tesseract.cjs"));
  const tesseract: Tesseract = await start({ wasmBinary: unpack(assets, "tesseract.wasm"), printErr() {} });
  tesseract.FS.writeFile("/eng.traineddata", unpack(assets, "eng.traineddata"));
  const api = new tesseract.TessBaseAPI();
  if (api.Init("/", "eng", LSTM_ONLY) !== 0) throw new Error("The text reader's data is damaged.");
  api.SetVariable("tessedit_pageseg_mode", SINGLE_BLOCK);
  api.SetVariable("tessedit_do_invert", "0");

  /** The lines of text in a piece of the screen, with each word's box in the bitmap's pixels. */
  return (bitmap: Bitmap, scale: number): ScreenWord[][] => {
    const zoom = Math.max(1, READING_SCALE / scale);
    const { width, height, data } = toInk(bitmap, scale, zoom);
    tesseract.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]));
    if (api.SetImageFile(1, 0) !== 0 || api.Recognize(null) !== 0) throw new Error("The crop could not be read.");
    const words = api
      .GetTSVText(0)
      .split("\n")
      .map((row) => readWord(row, zoom))
      .filter(({ text }) => text && !ICON.test(text));
    return [...Map.groupBy(words, ({ line }) => line).values()].filter((line) => line.some(isWriting));
  };
}
