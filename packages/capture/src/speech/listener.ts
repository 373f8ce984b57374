import type { Span, Word } from "../model.ts";
import { FRAME, FRAME_MS, hasSpeech, isVoice, MARGIN, phraseLength, timeWords } from "./phrases.ts";
import type { Transcriber } from "./runtime.ts";

export interface Heard {
  speech: Span[];
  words: Word[];
}

const joined = (parts: Float32Array[]) => Float32Array.from(parts.flatMap((part) => [...part]));

/**
 * Turns a stream of audio into words, a phrase at a time. Audio is held only until its phrase is text.
 * Calls must not overlap; each gives what was newly heard, timed from the first sample.
 */
export function createListener(detectVoice: (frame: Float32Array) => Promise<number>, transcriber: Transcriber) {
  const waiting: Float32Array[] = [];
  const voice: number[] = [];
  let passed = 0;
  let leftOver = new Float32Array();

  function take(length: number) {
    const phrase = { audio: waiting.splice(0, length), voice: voice.splice(0, length), start: passed * FRAME_MS };
    passed += length;
    return phrase;
  }

  async function transcribe(length: number): Promise<Word[]> {
    const phrase = take(length);
    if (!hasSpeech(phrase.voice)) return [];
    const audio = joined(phrase.audio.slice(0, phrase.voice.findLastIndex(isVoice) + 1 + MARGIN));
    return timeWords(await transcriber.transcribe(audio), phrase.voice, phrase.start);
  }

  return {
    async hear(samples: Float32Array): Promise<Heard> {
      const heard: Heard = { speech: [], words: [] };
      const audio = joined([leftOver, samples]);
      leftOver = audio.slice(audio.length - (audio.length % FRAME));
      for (let at = 0; at + FRAME <= audio.length; at += FRAME) {
        const frame = audio.slice(at, at + FRAME);
        const likelihood = await detectVoice(frame);
        waiting.push(frame);
        voice.push(likelihood);
        const end = (passed + voice.length) * FRAME_MS;
        if (isVoice(likelihood) && hasSpeech(voice)) heard.speech.push({ start: end - FRAME_MS, end });
        if (!voice.some(isVoice)) take(Math.max(0, voice.length - MARGIN));
        const length = phraseLength(voice, transcriber.shortestPhraseMs);
        if (length) heard.words.push(...(await transcribe(length)));
      }
      return heard;
    },
    finish: () => transcribe(voice.length),
  };
}
