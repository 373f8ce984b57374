import { defineConfig } from "rolldown";

const bundle = (input: string, file: string) =>
  defineConfig({
    input,
    platform: "node",
    // The `main` of jsonc-parser loads its parts in a way that no bundler can follow.
    resolve: { mainFields: ["module", "main"] },
    external: ["electron"],
    output: { file: `dist/${file}`, format: "cjs", codeSplitting: false, minify: true },
  });

// `dist/bin` is what Connect copies into the support folder.
export default [
  bundle("src/main/main.ts", "main/main.cjs"),
  bundle("src/preload/preload.ts", "preload/preload.cjs"),
  bundle("src/core/worker.ts", "core/worker.cjs"),
  bundle("src/cli/main.ts", "cli/debrief.cjs"),
  bundle("src/cli/hook.ts", "bin/debrief-hook.cjs"),
  bundle("src/cli/server.ts", "bin/debrief-server.cjs"),
];
