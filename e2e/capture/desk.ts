// A desktop of its own for a test of Point and talk: displays, a window manager, another app and the real pointer.
import { once } from "node:events";
import { join } from "node:path";
import { inSequence, type Machine, readWav, silence, toWav } from "@debrief/testing";
import { electronProgram, sandboxFlags } from "@debrief/testing/window";
import { _electron, expect, type Locator, type Page } from "@playwright/test";

export type Desk = Awaited<ReturnType<typeof openDesk>>;

/** Displays of 1280 by 800 points, side by side. `scenes` has the other app's page on each. */
export async function openDesk(machine: Machine, { displays = 1, scale = 1 } = {}) {
  const [width, height] = [1280 * scale, 800 * scale];
  const size = `${width * displays}x${height}x24`;
  const server = machine.start("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", size]);
  machine.env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
  for (let at = 0; at < displays; at++) {
    await machine.run("xrandr", [
      "--setmonitor",
      `${at}`,
      `${width}/340x${height}/212+${at * width}+0`,
      at ? "none" : "screen",
    ]);
  }
  await once(machine.start("openbox", ["--startup", "echo ready"]).stdout, "data");

  const flags = [`--force-device-scale-factor=${scale}`];
  const other = await _electron.launch({
    executablePath: electronProgram,
    args: [join(import.meta.dirname, "scene.cjs"), ...sandboxFlags, ...flags],
    env: machine.env,
  });
  await expect.poll(() => other.windows().length).toBe(displays);

  const xdotool = (...args: (string | number)[]) => machine.run("xdotool", args.map(String));
  async function place(target: Locator) {
    const { x, y, width, height } = await target.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + screenX, y: y + screenY, width, height };
    });
    return (across: number, down: number) =>
      [x + across * width, y + down * height].map((at) => Math.round(at * scale));
  }

  return {
    scenes: other.windows(),
    flags,
    press: (...keys: string[]) => xdotool("key", ...keys),
    xdotool,
    pointAt: async (target: Locator) => xdotool("mousemove", ...(await place(target))(0.5, 0.5)),
    click: async (target: Locator) => xdotool("mousemove", ...(await place(target))(0.5, 0.5), "click", 1),
    async dragAround(target: Locator) {
      const at = await place(target);
      await xdotool("mousemove", ...at(0, 0), "mousedown", 1, "mousemove", ...at(1, 1), "mouseup", 1);
    },
    async close() {
      await other.close();
      server.kill();
      await once(server, "exit");
    },
  };
}

/** Chromium's flags to play this sound, once, as the microphone. */
export const microphone = (machine: Machine, audio: Float32Array) => [
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-audio-capture=${machine.write(join(machine.root, "microphone.wav"), toWav(audio))}%noloop`,
];

/** Sentences in a synthetic voice, with time before each to move the pointer. */
export async function spoken(machine: Machine, ...sentences: string[]) {
  const file = join(machine.root, "sentence.wav");
  const parts: Float32Array[] = [];
  for (const sentence of sentences) {
    await machine.run("flite", ["-voice", "slt", "-t", sentence, "-o", file]);
    parts.push(silence(3), readWav(file));
  }
  return inSequence(...parts);
}

/** Follows the input level, which unlike the words does not lag on a busy machine. Gives a wait for sentence N's end. */
export async function followSpeech(page: Page) {
  await page.evaluate(() => {
    let quiet = Infinity;
    window.sentences = 0;
    window.debrief.subscribe(({ event, payload }) => {
      if (event !== "capture.level") return;
      quiet = payload > 0.3 ? 0 : quiet + 1;
      if (quiet === 12) window.sentences++;
    });
  });
  return (count: number) => page.waitForFunction((count) => window.sentences >= count, count, { polling: 50 });
}
