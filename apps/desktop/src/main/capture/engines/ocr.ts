import type { Bitmap } from "@debrief/capture/model";
import { loadOcr } from "@debrief/capture/ocr";
import { serve } from "./serve.ts";

const loading = loadOcr(import.meta.dirname);

const engine = { read: async (bitmap: Bitmap, scale: number) => (await loading)(bitmap, scale) };

export type OcrEngine = typeof engine;
serve(engine);
