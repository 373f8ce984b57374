import { defineConfig } from "rolldown";

const bundle = (input: string, file: string) =>
  defineConfig({
    input,
    platform: "node",
    output: { file: `dist/${file}`, format: "cjs", codeSplitting: false, minify: true },
  });

// `dist/bin` is what Connect copies into the support folder.
export default [bundle("src/cli/main.ts", "cli/debrief.cjs"), bundle("src/cli/server.ts", "bin/debrief-server.cjs")];
