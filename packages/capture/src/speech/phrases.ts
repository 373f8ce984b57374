import { SAMPLE_RATE, type Span, type Word } from "../model.ts";

export const FRAME = 512;
export const FRAME_MS = (FRAME / SAMPLE_RATE) * 1000;
const frames = (ms: number) => Math.round(ms / FRAME_MS);

/** Quiet that is kept around a phrase, for its soft first and last sounds. */
export const MARGIN = frames(250);
const LEAST_VOICE = frames(120);
const PAUSE = frames(600);
/** What is still untranscribed at the end is what the user waits for, so a long phrase ends at a mere breath. */
const LONG = frames(6000);
const BREATH = frames(130);
const LONGEST = frames(12_000);

export const isVoice = (likelihood: number) => likelihood >= 0.4;

/** Given how likely a voice is in each frame that waits, how many of them make a finished phrase; 0 to wait on. */
export function phraseLength(voice: number[], shortestMs: number): number {
  const beyond = voice.length - frames(shortestMs);
  if (beyond <= 0) return 0;
  const quiet = voice.length - 1 - voice.findLastIndex(isVoice);
  if (quiet >= (beyond > LONG ? BREATH : PAUSE)) return voice.length - Math.min(MARGIN, Math.floor(quiet / 2));
  if (beyond < LONGEST) return 0;
  const recent = voice.slice(-LONG / 2);
  return voice.length - recent.length + recent.indexOf(Math.min(...recent));
}

export const hasSpeech = (voice: number[]) => voice.filter(isVoice).length >= LEAST_VOICE;

/** Each word with its spaces and punctuation. The segmenter finds words in scripts that write no spaces. */
function wordsIn(text: string): string[] {
  const words: string[] = [];
  const spaceless = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  for (const chunk of text.match(/\S+/g) ?? []) {
    words.push(" ");
    for (const { segment, index, isWordLike } of new Intl.Segmenter("und", { granularity: "word" }).segment(chunk)) {
      if (index > 0 && isWordLike && spaceless.test(segment)) words.push(segment);
      else words[words.length - 1] += segment;
    }
  }
  return words;
}

/** The models give no times, so a phrase's words share its voiced frames in proportion to their length. */
export function timeWords(text: string, voice: number[], startMs: number): Word[] {
  if (!/[\p{L}\p{N}]/u.test(text)) return [];
  const voiced = voice.flatMap((likelihood, frame) => (isVoice(likelihood) ? [startMs + frame * FRAME_MS] : []));
  const words = wordsIn(text);
  const total = words.join("").length;
  const timeAt = (position: number) => voiced[Math.floor((position / total) * voiced.length)] ?? startMs;
  let position = 0;
  return words.map((word): Word => {
    const span: Span = { start: timeAt(position + 0.5), end: timeAt(position + word.length - 0.5) + FRAME_MS };
    position += word.length;
    return { text: word, ...span };
  });
}
