import { SAMPLE_RATE } from "../model.ts";

export const BANDS = 80;
export const STEPS = 3000;
const WINDOW = 400;
const HOP = 160;
const BINS = WINDOW / 2 + 1;

/** Slaney's mel scale: linear to 1 kHz, which is 15 mels, and logarithmic above. */
const LOG_STEP = Math.log(6.4) / 27;
const hertz = (mel: number) => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(LOG_STEP * (mel - 15)));
const TOP_MEL = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / LOG_STEP;

function melFilter(band: number) {
  const edge = (offset: number) => hertz(((band + offset) * TOP_MEL) / (BANDS + 1));
  const [low, peak, high] = [edge(0), edge(1), edge(2)];
  return Float32Array.from({ length: BINS }, (_, bin) => {
    const frequency = (bin * SAMPLE_RATE) / WINDOW;
    const height = Math.min((frequency - low) / (peak - low), (high - frequency) / (high - peak));
    return (Math.max(0, height) * 2) / (high - low);
  });
}

/** One row of a Fourier transform under a Hann window. */
const wave = (shape: (angle: number) => number, bin: number) =>
  Float32Array.from({ length: WINDOW }, (_, at) => {
    const angle = (2 * Math.PI * at) / WINDOW;
    return shape(angle * bin) * 0.5 * (1 - Math.cos(angle));
  });

function dot(a: Float32Array, b: Float32Array) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** Whisper's input: the log-mel spectrogram of 30 seconds, with silence after the audio. */
export function spectrogram(audio: Float32Array): Float32Array {
  const filters = Array.from({ length: BANDS }, (_, band) => melFilter(band));
  const waves = Array.from({ length: BINS }, (_, bin) => [wave(Math.cos, bin), wave(Math.sin, bin)] as const);
  const padded = new Float32Array(audio.length + 2 * WINDOW);
  padded.set(audio, WINDOW / 2);
  const levels = new Float32Array(BANDS * STEPS).fill(-10);
  for (let step = 0; step < Math.min(STEPS, audio.length / HOP); step++) {
    const frame = padded.subarray(step * HOP, step * HOP + WINDOW);
    const power = Float32Array.from(waves, ([cosine, sine]) => dot(frame, cosine) ** 2 + dot(frame, sine) ** 2);
    for (const [band, filter] of filters.entries()) {
      levels[band * STEPS + step] = Math.log10(Math.max(1e-10, dot(filter, power)));
    }
  }
  const floor = levels.reduce((a, b) => Math.max(a, b)) - 8;
  return levels.map((level) => (Math.max(level, floor) + 4) / 4);
}
