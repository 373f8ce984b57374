import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // The windows share one display, and so one clipboard, pointer and keyboard.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
});
