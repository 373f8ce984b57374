import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { licences } from "./packaging/licences.ts";

export default defineConfig({
  root: "src/renderer",
  plugins: [react(), licences()],
  logLevel: "warn",
  // The content security policy allows no `data:` fonts, so nothing is inlined.
  build: {
    rolldownOptions: { input: ["src/renderer/index.html", "src/renderer/capture.html"] },
    outDir: "../../dist/renderer",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
