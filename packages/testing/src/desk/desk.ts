// A desktop of its own for a test of Point and talk: displays, a window manager, another app and the real pointer.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { _electron, expect, type Locator } from "@playwright/test";
import type { Machine } from "../machine.ts";
import { type App, electronProgram, sandboxFlags } from "../window.ts";

export * from "./microphone.ts";

const XORG = "/usr/lib/xorg/Xorg";
const PROGRAMS = ["xrandr", "openbox", "xdotool", "flite", "espeak-ng", "strace"].map((name) => `/usr/bin/${name}`);

export const TALK_KEYS = "ctrl+alt+shift+m";
export const DESK_NEEDS = "Electron, Xorg with its dummy driver, xrandr, openbox, xdotool, flite, espeak-ng and strace";
export const hasDesk = electronProgram && ["/usr/lib/xorg/modules/drivers/dummy_drv.so", ...PROGRAMS].every(existsSync);

export type Desk = Awaited<ReturnType<typeof openDesk>>;

/** Displays of 1280 by 800 points, side by side. `scenes` has the other app's page on each. */
export async function openDesk(machine: Machine, { displays = 1, scale = 1 } = {}) {
  const config = join(import.meta.dirname, "xorg.conf");
  const log = join(machine.root, "xorg.log");
  const server = machine.start(XORG, ["-displayfd", "1", "-noreset", "-config", config, "-logfile", log]);
  machine.env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
  const [width, height] = [1280 * scale, 800 * scale];
  const xrandr = (args: string) => machine.run("xrandr", args.split(" "));
  await xrandr(`--newmode desk 100 ${width} ${width} ${width} ${width} ${height} ${height} ${height} ${height}`);
  for (let at = 0; at < displays; at++) {
    await xrandr(`--addmode DUMMY${at} desk`);
    await xrandr(`--output DUMMY${at} --mode desk --pos ${at * width}x0`);
  }
  // An output counts as connected only once it has been probed again.
  await xrandr("--query");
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
    untilShortcutWorks: ({ electron }: App) =>
      expect
        .poll(() => electron?.evaluate(({ globalShortcut }, keys) => globalShortcut.isRegistered(keys), TALK_KEYS))
        .toBe(true),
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
