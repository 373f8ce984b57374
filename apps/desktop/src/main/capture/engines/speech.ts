import { loadListener } from "@debrief/capture/speech";
import { serve } from "./serve.ts";

let listener: Awaited<ReturnType<typeof loadListener>>;

const engine = {
  async load(whisper?: { folder: string; language: string }) {
    listener = await loadListener(import.meta.dirname, whisper);
  },
  hear: (samples: Float32Array) => listener.hear(samples),
  finish: () => listener.finish(),
};

export type SpeechEngine = typeof engine;
serve(engine);
