import tokenizer from "llama-tokenizer-js";
import { Tensor } from "onnxruntime-web";
import { SAMPLE_RATE } from "../model.ts";
import { unpack } from "../packed.ts";
import { decode, loadModel, type Transcriber } from "./runtime.ts";

const VOCABULARY = 32_000;
const TOKENS_A_SECOND = 8;

export async function loadMoonshine(assets: string): Promise<Transcriber> {
  const encoder = await loadModel(unpack(assets, "moonshine-encoder.onnx"));
  const decoder = await loadModel(unpack(assets, "moonshine-decoder.onnx"));
  return {
    shortestPhraseMs: 0,
    async transcribe(audio) {
      const heard = await encoder.run({ input_values: new Tensor("float32", audio, [1, audio.length]) });
      const tokens = await decode(decoder, heard.last_hidden_state as Tensor, {
        prompt: [1],
        end: 2,
        limit: 4 + (audio.length / SAMPLE_RATE) * TOKENS_A_SECOND,
        heads: 8,
        headSize: 36,
      });
      return tokenizer.decode(tokens.filter((token) => token < VOCABULARY));
    },
  };
}
