import { copyAssets } from "@debrief/capture/assets";
import { defineConfig } from "rolldown";
import { licences } from "./packaging/licences.ts";

// An import that is not installed is only a warning, and would leave a bundle that fails when it runs.
const strict = defineConfig({
  platform: "node",
  onLog: (level, log, report) => report(level === "warn" ? "error" : level, log),
});

const bundle = (input: string, file: string) =>
  defineConfig({
    ...strict,
    input,
    // The `main` of jsonc-parser loads its parts in a way that no bundler can follow.
    resolve: { mainFields: ["module", "main"] },
    external: ["electron"],
    plugins: [licences()],
    output: { file: `dist/${file}`, format: "cjs", codeSplitting: false, minify: true },
  });

// Point and talk's engines, beside their weights and WebAssembly, so that nothing is looked up in `node_modules`.
const engines = defineConfig({
  ...strict,
  input: ["src/main/capture/engines/speech.ts", "src/main/capture/engines/ocr.ts"],
  output: {
    dir: "dist/capture",
    cleanDir: true,
    entryFileNames: "[name].mjs",
    chunkFileNames: "[name].mjs",
    minify: true,
  },
  plugins: [licences(), { name: "capture-assets", writeBundle: () => copyAssets("dist/capture") }],
});

// `dist/bin` is what Connect copies into the support folder.
export default [
  engines,
  bundle("src/main/main.ts", "main/main.cjs"),
  bundle("src/preload/preload.ts", "preload/preload.cjs"),
  bundle("src/core/worker.ts", "core/worker.cjs"),
  bundle("src/cli/main.ts", "cli/debrief.cjs"),
  bundle("src/cli/hook.ts", "bin/debrief-hook.cjs"),
  bundle("src/cli/background-sync.ts", "bin/debrief-sync.cjs"),
  bundle("src/cli/server.ts", "bin/debrief-server.cjs"),
];
