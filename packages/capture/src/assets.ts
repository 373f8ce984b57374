import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { pack } from "./packed.ts";

const resolve = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));
const beside = (specifier: string, path: string) => join(dirname(resolve(specifier)), path);

/** Copies the weights and WebAssembly that the engines load, with their licences, out of their npm packages. */
export function copyAssets(folder: string) {
  const moonshine = (path: string) => beside("@moonshine-ai/moonshine-js", path);
  const packed = {
    "moonshine-encoder.onnx": moonshine("model/tiny/quantized/encoder_model.onnx"),
    "moonshine-decoder.onnx": moonshine("model/tiny/quantized/decoder_model_merged.onnx"),
    "silero.onnx": beside("@ricky0123/vad-web", "silero_vad_v5.onnx"),
    "onnxruntime.wasm": resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
    "tesseract.wasm": resolve("tesseract.js-core/tesseract-core-simd-lstm.wasm"),
    "eng.traineddata": resolve("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz"),
  };
  const plain = {
    "onnxruntime.mjs": resolve("onnxruntime-web/ort-wasm-simd-threaded.mjs"),
    "tesseract.cjs": resolve("tesseract.js-core/tesseract-core-simd-lstm.js"),
    "licences/moonshine.txt": moonshine("../LICENSE"),
    "licences/tesseract.txt": resolve("tesseract.js-core/LICENSE"),
    "licences/llama-tokenizer-js.md": beside("llama-tokenizer-js", "LICENSE.md"),
    "licences/NOTICE.md": fileURLToPath(new URL("../NOTICE.md", import.meta.url)),
  };
  for (const [name, source] of Object.entries(plain)) cpSync(source, join(folder, name));
  for (const [name, source] of Object.entries(packed)) {
    const content = readFileSync(source);
    pack(folder, name, source.endsWith(".gz") ? gunzipSync(content) : content);
  }
}
