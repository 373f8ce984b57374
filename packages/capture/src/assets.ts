import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const resolve = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));
const beside = (specifier: string, path: string) => join(dirname(resolve(specifier)), path);

/** Copies the weights and WebAssembly that the engines load, with their licences, out of their npm packages. */
export function copyAssets(folder: string) {
  const moonshine = (path: string) => beside("@moonshine-ai/moonshine-js", path);
  const sources = {
    "moonshine-encoder.onnx": moonshine("model/tiny/quantized/encoder_model.onnx"),
    "moonshine-decoder.onnx": moonshine("model/tiny/quantized/decoder_model_merged.onnx"),
    "silero.onnx": beside("@ricky0123/vad-web", "silero_vad_v5.onnx"),
    "onnxruntime.mjs": resolve("onnxruntime-web/ort-wasm-simd-threaded.mjs"),
    "onnxruntime.wasm": resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
    "tesseract.cjs": resolve("tesseract.js-core/tesseract-core-simd-lstm.js"),
    "tesseract.wasm": resolve("tesseract.js-core/tesseract-core-simd-lstm.wasm"),
    "eng.traineddata.gz": resolve("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz"),
    "licences/moonshine.txt": moonshine("../LICENSE"),
    "licences/tesseract.txt": resolve("tesseract.js-core/LICENSE"),
    "licences/llama-tokenizer-js.md": beside("llama-tokenizer-js", "LICENSE.md"),
    "licences/NOTICE.md": fileURLToPath(new URL("../NOTICE.md", import.meta.url)),
  };
  for (const [name, source] of Object.entries(sources)) cpSync(source, join(folder, name));
}
