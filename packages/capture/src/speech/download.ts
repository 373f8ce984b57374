import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";

export interface ModelFile {
  path: string;
  bytes: number;
  sha256: string;
}

export interface Model {
  url: string;
  files: ModelFile[];
}

export const WHISPER: Model = {
  // The variable is Hugging Face's own way to name a mirror, which the hashes make safe.
  url: `${process.env.HF_ENDPOINT || "https://huggingface.co"}/Xenova/whisper-base/resolve/64da57285918e20ea79ea5c88eed7197933abaa8`,
  files: [
    {
      path: "generation_config.json",
      bytes: 3776,
      sha256: "3bba359e33fdd6dc1c10f71846a477d339b0242f462f70ea1dd73274caa38d05",
    },
    {
      path: "tokenizer.json",
      bytes: 2_480_466,
      sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
    },
    {
      path: "onnx/encoder_model_quantized.onnx",
      bytes: 23_200_850,
      sha256: "3e345e977b55620a37c0c2b2af0644e019afdfad562dcf71eb929bb7274285f9",
    },
    {
      path: "onnx/decoder_model_merged_quantized.onnx",
      bytes: 53_707_539,
      sha256: "a6beb6baabb66f00b6a686d828c95ffca6146d51900cbad0266cad38f64cf861",
    },
  ],
};

// A file gets its own name only once its hash is right.
const whole = (folder: string, file: ModelFile) => join(folder, basename(file.path));
const partial = (folder: string, file: ModelFile) => `${whole(folder, file)}.part`;
const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export function downloadProgress({ files }: Model, folder: string) {
  return {
    complete: files.every((file) => existsSync(whole(folder, file))),
    received: files.reduce((sum, file) => sum + (sizeOf(whole(folder, file)) || sizeOf(partial(folder, file))), 0),
    total: files.reduce((sum, file) => sum + file.bytes, 0),
  };
}

interface Transfer {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  signal?: AbortSignal;
}

async function receive(url: string, path: string, bytes: number, { fetch, signal }: Transfer) {
  const response = await fetch(url, { signal, headers: { Range: `bytes=${sizeOf(path)}-` } });
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  // A server may ignore the range and send everything.
  await using output = await open(path, response.status === 206 ? "a" : "w");
  for await (const chunk of response.body) {
    await output.appendFile(chunk);
    if (sizeOf(path) > bytes) break;
  }
  if (sizeOf(path) < bytes) throw new Error("The connection closed early.");
}

/** Fetches what is missing of a model, going on from where an earlier download stopped. */
export async function downloadModel(model: Model, folder: string, transfer: Transfer) {
  await mkdir(folder, { recursive: true });
  for (const file of model.files) {
    if (existsSync(whole(folder, file))) continue;
    const path = partial(folder, file);
    if (sizeOf(path) < file.bytes) await receive(`${model.url}/${file.path}`, path, file.bytes, transfer);
    const hash = createHash("sha256");
    await pipeline(createReadStream(path), hash);
    if (hash.digest("hex") !== file.sha256) {
      await rm(path);
      throw new Error(`${basename(file.path)} is not the file that Debrief expects, so it was deleted.`);
    }
    await rename(path, whole(folder, file));
  }
}
