// Debrief beside another app, on a desktop of its own. Keys and the pointer are the system's real ones.
import { lacks, type Machine } from "@debrief/testing";
import { DESK_NEEDS, type Desk, hasDesk, microphone, openDesk, TALK_KEYS } from "@debrief/testing/desk";
import { type AppOptions, test as base, expect } from "@debrief/testing/ui";

interface Options extends AppOptions {
  displays?: number;
  scale?: number;
  /** Without it there is no microphone. */
  audio?: Float32Array;
  scene?: string;
}

/** A line of text at a place on the other app's page. */
export const label = (id: string, x: number, y: number, text: string, style = "") =>
  `<pre id="${id}" style="position: absolute; left: ${x}px; top: ${y}px; margin: 0; padding: 12px; font: 15px 'Liberation Mono'; ${style}">${text}</pre>`;

async function sitDown(
  machine: Machine,
  desk: Desk,
  open,
  { audio, scene: html = "", args = [], ...options }: Options,
) {
  const cwd = machine.repository();
  await machine.json(["brief", "Set up the shop."], { cwd });
  const scene = desk.scenes.at(-1);
  await scene.setContent(html);
  const flags = [...desk.flags, ...(audio ? microphone(machine, audio) : []), ...args];
  const app = await open({ ...options, only: "electron", args: flags });
  await desk.untilShortcutWorks(app);

  /** The overlay on the last display, once it shows. */
  async function overlay() {
    const shown = () =>
      app.electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows().flatMap((window) => (window.isVisible() ? window.webContents.getURL() : [])),
      );
    const stills = async () => (await shown()).filter((url) => url.includes("?still=")).sort();
    await expect.poll(stills).toHaveLength(desk.scenes.length);
    // The window manager takes a moment more, in which a click would reach the other app.
    const focused = () =>
      app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getFocusedWindow()?.webContents.getURL() ?? "");
    await expect.poll(focused).toContain("?still=");
    const url = (await stills()).at(-1);
    await expect.poll(() => app.electron.windows().map((page) => page.url())).toContain(url);
    const page = app.electron.windows().find((page) => page.url() === url);
    await expect(page.getByRole("button", { name: "Done" })).toBeVisible();
    return page;
  }

  const toggle = () => desk.press(TALK_KEYS);
  const savedDraft = async () => (await app.page.evaluate(() => window.debrief.call("draft.get"))).value;
  return {
    ...desk,
    app,
    cwd,
    scene,
    overlay,
    toggle,
    savedDraft,
    words: app.page.getByRole("textbox", { name: "Brief" }),
    cropText: (number: number) => app.page.getByRole("textbox", { name: `Text in crop ${number}` }),
    /** Goes to the other app and presses the shortcut. */
    async record() {
      await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
      await toggle();
      return overlay();
    },
    async draftedCrop(number: number) {
      const { id } = (await savedDraft()).attachments.find(({ name }) => name === `crop-${number}.png`);
      return Buffer.from(
        (await app.page.evaluate((id) => window.debrief.call("draft.readFile", id), id)).value,
        "base64",
      );
    },
  };
}

export const test = base.extend<{ sit(options?: Options): ReturnType<typeof sitDown> }>({
  sit: async ({ machine, open }, use) => {
    base.skip(lacks(DESK_NEEDS, hasDesk));
    let desk: Desk | undefined;
    let seat: Awaited<ReturnType<typeof sitDown>> | undefined;
    await use(async ({ displays, scale, ...options } = {}) => {
      desk = await openDesk(machine, { displays, scale });
      seat = await sitDown(machine, desk, open, options);
      return seat;
    });
    await seat?.app.close();
    await desk?.close();
  },
});
