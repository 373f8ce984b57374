import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.{ts,tsx}"],
    setupFiles: ["packages/testing/src/isolate.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
