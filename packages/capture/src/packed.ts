// Weights and WebAssembly are shipped compressed, which nearly halves them on disk.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

// Higher qualities save under one percent more, and slow every build.
const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };

export const pack = (assets: string, name: string, content: Buffer) =>
  writeFileSync(join(assets, `${name}.br`), brotliCompressSync(content, { params }));

export const unpack = (assets: string, name: string) => brotliDecompressSync(readFileSync(join(assets, `${name}.br`)));
