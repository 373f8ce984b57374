import { type Box, LANGUAGES } from "@debrief/capture/model";
import { z } from "zod";
import { type Methods, nothing, typed } from "./method.ts";

/** What the bar and the stills show of a recording. */
export interface RecordingView {
  phase: "starting" | "marking" | "browsing" | "finishing";
  startedAt: number;
  microphone: "opening" | "open" | "off";
  /** Whether the user may put the stills away, and take new ones. */
  canBrowse: boolean;
  /** Boxes are fractions of their still. */
  marks: { id: number; kind: "spot" | "region"; still: number; box: Box }[];
  lastWords: string;
  problems: string[];
}

export interface Crop {
  number: number;
  png: Uint8Array<ArrayBuffer>;
  text: string;
  /** Why it may not be attached until the user says so. */
  heldBecause?: string;
}

export interface Captured {
  text: string;
  crops: Crop[];
  problems: string[];
}

export interface SpeechSettings {
  language: string;
  whisper: { complete: boolean; downloading: boolean; received: number; total: number };
}

const still = z.int().nonnegative();
const fraction = z.number().min(0).max(1);

export const captureMethods = {
  "capture.toggle": { input: nothing, result: nothing },
  "capture.finish": { input: nothing, result: nothing },
  "capture.discard": { input: nothing, result: nothing },
  "capture.browse": { input: z.boolean(), result: nothing },
  "capture.view": { input: nothing, result: typed<RecordingView | undefined>() },
  "capture.still": { input: still, result: z.base64() },
  "capture.stillLoaded": { input: still, result: nothing },
  "capture.point": {
    input: z.object({ still, time: z.number(), x: fraction, y: fraction, state: z.enum(["up", "down", "away"]) }),
    result: nothing,
  },
  "capture.hear": { input: z.object({ time: z.number(), samples: z.instanceof(Float32Array) }), result: nothing },
  "capture.microphoneFailed": { input: z.enum(["denied", "missing", "busy", "lost"]), result: nothing },
  /** Hands over a finished recording, once. Its crops are numbered from `firstCrop`, and at most `room` of them are kept. */
  "capture.take": {
    input: z.object({ firstCrop: z.int().positive(), room: z.int().nonnegative() }),
    result: typed<Captured | undefined>(),
  },

  "speech.settings": { input: nothing, result: typed<SpeechSettings>() },
  "speech.setLanguage": { input: z.enum(LANGUAGES), result: nothing, emits: "speech.changed" },
  "speech.download": { input: nothing, result: nothing, emits: "speech.changed" },
  "speech.pauseDownload": { input: nothing, result: nothing },
  "speech.removeModel": { input: nothing, result: nothing, emits: "speech.changed" },
} satisfies Methods;

export const captureEvents = {
  "capture.changed": nothing,
  /** How loud the microphone is, from 0 to 1. */
  "capture.level": z.number(),
  "capture.finished": nothing,
  "speech.changed": nothing,
};
