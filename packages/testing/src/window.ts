// Opens the built app on a scratch machine: in real Electron or, without it, in Chromium against `debrief serve`.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { _electron, chromium, type ElectronApplication, type Page } from "@playwright/test";
import { debriefScript, type Machine, repositoryRoot } from "./machine.ts";

function findElectron() {
  if (process.platform === "linux" && !process.env.DISPLAY) return undefined;
  // Importing `electron` would start a download, which a test must not.
  const installed = join(repositoryRoot, "node_modules/electron");
  const record = join(installed, "path.txt");
  const name = existsSync(record) ? readFileSync(record, "utf8") : "electron";
  return [join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(installed, "dist"), name)].find(existsSync);
}

export const electronProgram = findElectron();
export const chromiumProgram = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

export const mainScript = join(repositoryRoot, "apps/desktop/dist/main/main.cjs");
export const sandboxFlags = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

export interface App {
  page: Page;
  /** Absent in a browser. */
  electron?: ElectronApplication;
  clipboard(): Promise<string>;
  resize(width: number, height: number): Promise<void>;
  close(): Promise<void>;
  /** Ends it with no chance to save. */
  crash(): Promise<void>;
}

export interface AppOptions {
  env?: Record<string, string>;
  /** For Electron only. */
  args?: string[];
  program?: string;
  script?: string;
}

export async function openElectron(
  machine: Machine,
  { env, args = [], program = electronProgram, script = mainScript }: AppOptions = {},
): Promise<App> {
  const electron = await _electron.launch({
    executablePath: program,
    args: [script, ...sandboxFlags, ...args],
    cwd: machine.home,
    env: { ...machine.env, ...env },
    colorScheme: null,
  });
  const page = await electron.firstWindow();
  return {
    page,
    electron,
    clipboard: () => electron.evaluate(({ clipboard }) => clipboard.readText()),
    async resize(width, height) {
      const window = await electron.browserWindow(page);
      await window.evaluate((window, size) => window.setContentSize(...size), [width, height]);
      await page.waitForFunction((width) => innerWidth === width, width);
    },
    close: () => electron.close(),
    async crash() {
      const child = electron.process();
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}

/** Starts `debrief serve`, or another command that ends up serving, and waits for its address. */
export async function startServing(machine: Machine, args = ["serve"], env: Record<string, string> = {}) {
  const child = machine.start(process.execPath, [debriefScript, ...args], { env });
  const exited = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/http:\/\/[^\s"]+/)?.[0];
    if (!url) continue;
    child.stdout.resume();
    const stop = (signal?: NodeJS.Signals) => {
      child.kill(signal);
      return exited;
    };
    return { url, stop, stderr: () => stderr };
  }
  throw new Error(`debrief ${args.join(" ")} printed no address: ${stderr}`);
}

export async function openBrowser(machine: Machine, { env }: AppOptions = {}): Promise<App> {
  const server = await startServing(machine, ["serve"], env);
  const browser = await chromium.launch({ executablePath: chromiumProgram, env: machine.env });
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  await page.goto(server.url);
  return {
    page,
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    resize: (width, height) => page.setViewportSize({ width, height }),
    async close() {
      await browser.close();
      await server.stop();
    },
    async crash() {
      await server.stop("SIGKILL");
      await browser.close();
    },
  };
}
