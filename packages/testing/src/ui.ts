// The Playwright fixture for tests of the window: `test("…", async ({ machine, open }) => { … })`.
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { createMachine, type Machine } from "./machine.ts";
import { lacks } from "./requirement.ts";
import { type App, type AppOptions, chromiumProgram, electronProgram, openBrowser, openElectron } from "./window.ts";

export * from "./window.ts";
export { expect };

/** `only` is for what exists in one of the two: the test is then not run where that one is missing. */
type Open = (options?: AppOptions & { only?: "electron" | "browser" }) => Promise<App>;

export const test = base.extend<{ machine: Machine; open: Open }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  machine: async ({}, use) => {
    const machine = createMachine();
    await use(machine);
    machine.dispose();
  },
  open: async ({ machine }, use) => {
    const apps: App[] = [];
    const faults: string[] = [];
    await use(async ({ only, ...options } = {}) => {
      const inElectron = only ? only === "electron" : Boolean(electronProgram);
      base.skip(inElectron ? lacks("Electron and a display", electronProgram) : lacks("Chromium", chromiumProgram));
      const app = await (inElectron ? openElectron : openBrowser)(machine, options);
      app.page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      apps.push(app);
      // Keys that are pressed before the page has loaded go nowhere.
      await app.page.getByRole("navigation").waitFor();
      return app;
    });
    for (const app of apps) await app.close();
    expect(faults, "errors that the page did not catch").toEqual([]);
  },
});

/** Runs axe on what the page shows now, in both themes. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Electron cannot open the blank page that the newer mode needs.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `axe violations in the ${colorScheme} theme`).toEqual([]);
  }
}
