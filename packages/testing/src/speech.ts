import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const LIBRIVOX = "/usr/share/pocketsphinx/test/data/librivox";
const RATE = 16_000;
const WAV_HEADER = 44;

export const hasReadSpeech = existsSync(LIBRIVOX);

/** The samples of a plain 16 kHz, 16-bit mono WAV file. */
export function readWav(path: string): Float32Array {
  const bytes = readFileSync(path).subarray(WAV_HEADER);
  return Float32Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readInt16LE(at * 2) / 32_768);
}

export function toWav(samples: Float32Array): Buffer {
  const wav = Buffer.alloc(WAV_HEADER + samples.length * 2);
  wav.write("RIFF____WAVEfmt ____________________data");
  // Offset and value of: the file's size, the format's size, PCM and mono, rate, bytes a second, block and bits, size.
  const fields = { 4: wav.length - 8, 16: 16, 20: 0x10001, 24: RATE, 28: RATE * 2, 32: 0x100002, 40: wav.length - 44 };
  for (const [offset, value] of Object.entries(fields)) wav.writeUInt32LE(value, Number(offset));
  for (const [at, sample] of samples.entries()) wav.writeInt16LE(Math.round(sample * 32_767), WAV_HEADER + at * 2);
  return wav;
}

export const silence = (seconds: number) => new Float32Array(Math.round(seconds * RATE));

export const inSequence = (...parts: Float32Array[]) => Float32Array.from(parts.flatMap((part) => [...part]));

/** LibriVox's reading of Sense and Sensibility, with CMU Sphinx's transcription, from `pocketsphinx-testdata`. */
export const readSpeech = () =>
  [...readFileSync(join(LIBRIVOX, "transcription"), "utf8").matchAll(/<s> (.*) <\/s> \((.*)\)/g)].map(
    ([, text = "", name]) => ({ text, audio: readWav(join(LIBRIVOX, `${name}.wav`)) }),
  );
