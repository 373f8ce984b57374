import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tensor } from "onnxruntime-web";
import { decode, loadModel, type Transcriber } from "./runtime.ts";
import { BANDS, STEPS, spectrogram } from "./spectrogram.ts";

interface Generation {
  decoder_start_token_id: number;
  eos_token_id: number;
  no_timestamps_token_id: number;
  lang_to_id: Record<string, number>;
  task_to_id: { transcribe: number };
  suppress_tokens: number[];
}

/** The vocabulary writes printable bytes as themselves, and the others as the characters from U+0100 on. */
const UNPRINTABLE = [...Array(256).keys()].filter((byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173);
const byteOf = (character: string) => UNPRINTABLE[character.charCodeAt(0) - 256] ?? character.charCodeAt(0);

export async function loadWhisper(folder: string, language: string): Promise<Transcriber> {
  const read = (name: string) => readFile(join(folder, name));
  const readJson = async (name: string) => JSON.parse(String(await read(name)));
  const generation: Generation = await readJson("generation_config.json");
  const vocabulary: Record<string, number> = (await readJson("tokenizer.json")).model.vocab;
  const pieces = new Map(Object.entries(vocabulary).map(([piece, token]) => [token, piece]));
  const languageToken = generation.lang_to_id[`<|${language}|>`];
  if (!languageToken) throw new Error(`Whisper does not know the language "${language}".`);
  const encoder = await loadModel(await read("encoder_model_quantized.onnx"));
  const decoder = await loadModel(await read("decoder_model_merged_quantized.onnx"));
  const { decoder_start_token_id: start, task_to_id: tasks, no_timestamps_token_id: untimed } = generation;
  return {
    // Whisper works through 30 seconds however short the phrase, so short phrases would leave it behind the speaker.
    shortestPhraseMs: 12_000,
    async transcribe(audio) {
      const heard = await encoder.run({ input_features: new Tensor("float32", spectrogram(audio), [1, BANDS, STEPS]) });
      const tokens = await decode(decoder, heard.last_hidden_state as Tensor, {
        prompt: [start, languageToken, tasks.transcribe, untimed],
        end: generation.eos_token_id,
        limit: 224,
        heads: 8,
        headSize: 64,
        suppressed: generation.suppress_tokens,
      });
      return Buffer.from([...tokens.map((token) => pieces.get(token) ?? "").join("")].map(byteOf)).toString();
    },
  };
}
