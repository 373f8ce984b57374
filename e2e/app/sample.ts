// What the tests of the window start from, and their words for its parts.
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { filesHolding, type Machine } from "@debrief/testing";
import { expect, type Page } from "@playwright/test";

export const CART = "Keep the cart when a guest signs in";
export const SCREENSHOT = join(import.meta.dirname, "cart.png");

/** Seven tasks in two projects. The newest, `CART`, has three briefs and waits for an answer. */
export async function addSample(machine: Machine) {
  const [storefront, billing] = [machine.repository("storefront"), machine.repository("billing-api")];
  machine.git(storefront, "checkout", "-q", "-b", "fix/cart-merge");
  const { code, stderr } = await machine.run(process.execPath, [
    join(import.meta.dirname, "sample-memory.ts"),
    storefront,
    billing,
    SCREENSHOT,
  ]);
  expect(code, stderr).toBe(0);
  return { storefront, billing };
}

/** Files a brief with the command, and reports on it as an agent without the server would. */
export async function addReported(machine: Machine, cwd: string, text: string, report: string, ...flags: string[]) {
  const filed = await machine.json(["brief", text, ...flags], { cwd });
  machine.write(filed.outcomePath, report);
  return filed;
}

export const isOnDisk = (machine: Machine, text: string, part = "memory") =>
  filesHolding(join(machine.support, part), text).length > 0;

export function partsOf(page: Page) {
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const composer = page.getByRole("dialog", { name: "New brief" });
  return {
    button,
    composer,
    words: composer.getByRole("textbox", { name: "Brief", exact: true }),
    title: page.getByRole("heading", { level: 1 }),
    rows: page.getByRole("region", { name: "Tasks" }).getByRole("option"),
    row: (name: string) => page.getByRole("region", { name: "Tasks" }).getByRole("option", { name }),
    line: (text: string) => page.locator(".note").getByRole("listitem").filter({ hasText: text }),
    brief: (number: number) => page.getByRole("listitem", { name: `Brief ${number}`, exact: true }),
    messages: page.getByRole("status", { name: "Messages" }),
    go: (name: string) =>
      page
        .getByRole("navigation")
        .getByRole("button", { name: new RegExp(`^${name}`) })
        .click(),
    async choose(menu: string | RegExp, item: string) {
      await button(menu).click();
      await page.getByRole("menu").getByText(item, { exact: true }).click();
    },
  };
}

/** Puts a program first on the machine's PATH that only notes its arguments, and returns a way to read them. */
export function recordProgram(machine: Machine, name: string) {
  const log = machine.write(join(machine.root, `${name}.log`), "");
  chmodSync(machine.write(join(machine.root, "bin", name), `#!/bin/sh\nprintf '%s\\0' "$@" >> '${log}'\n`), 0o755);
  machine.env.PATH = `${join(machine.root, "bin")}${delimiter}${machine.env.PATH}`;
  return () => readFileSync(log, "utf8").split("\0").slice(0, -1);
}
