import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
// The WebAssembly build, because the native one sends telemetry.
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { unpack } from "../packed.ts";

/** Must come before the first model is loaded. */
export function prepareRuntime(assets: string) {
  env.wasm.wasmPaths = { mjs: pathToFileURL(join(assets, "onnxruntime.mjs")).href };
  env.wasm.wasmBinary = unpack(assets, "onnxruntime.wasm");
  env.wasm.numThreads = Math.max(1, Math.min(4, Math.floor(availableParallelism() / 2)));
}

export const loadModel = (weights: Buffer) => InferenceSession.create(weights, { logSeverityLevel: 3 });

export interface Transcriber {
  /** A phrase shorter than this waits for more speech. */
  shortestPhraseMs: number;
  transcribe(audio: Float32Array): Promise<string>;
}

interface Decoding {
  prompt: number[];
  end: number;
  limit: number;
  heads: number;
  headSize: number;
  suppressed?: number[];
}

/** A model that has lost its way says one thing for ever. Gives how many of the last tokens are such repeats. */
function repeatsAtEnd(tokens: number[]) {
  for (let length = 1; length <= 12; length++) {
    const tail = tokens.slice(-Math.max(12, length * 4));
    if (tail.length >= Math.max(12, length * 4) && tail.every((token, at) => token === tail[at % length])) {
      return tail.length - length;
    }
  }
  return 0;
}

/** Greedy decoding with a key and value cache, which Moonshine and Whisper export alike. */
export async function decode(decoder: InferenceSession, heard: Tensor, decoding: Decoding): Promise<number[]> {
  const { prompt, end, limit, heads, headSize, suppressed = [] } = decoding;
  const cached = decoder.inputNames.filter((name) => name.startsWith("past_key_values"));
  const cache: Record<string, Tensor> = Object.fromEntries(
    cached.map((name) => [name, new Tensor("float32", [], [1, heads, 0, headSize])]),
  );
  const tokens: number[] = [];
  while (tokens.length < limit) {
    const first = tokens.length === 0;
    const input = first ? prompt : tokens.slice(-1);
    const output = await decoder.run({
      ...cache,
      input_ids: new Tensor("int64", input, [1, input.length]),
      encoder_hidden_states: heard,
      use_cache_branch: new Tensor("bool", [!first]),
    });
    const all = output.logits?.data as Float32Array;
    const scores = all.subarray(all.length - all.length / input.length);
    for (const token of suppressed) scores[token] = -Infinity;
    const next = scores.reduce((best, score, token) => (score > (scores[best] as number) ? token : best), 0);
    if (next === end) break;
    tokens.push(next);
    const repeated = repeatsAtEnd(tokens);
    if (repeated) return tokens.slice(0, -repeated);
    for (const name of cached) {
      if (first || name.includes("decoder")) cache[name] = output[name.replace("past_key_values", "present")] as Tensor;
    }
  }
  return tokens;
}
