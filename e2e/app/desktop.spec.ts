// The app among other apps: a real window manager, keyboard, notification daemon and tray.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, type Machine } from "@debrief/testing";
import { DESK_NEEDS, hasDesk, openDesk } from "@debrief/testing/desk";
import { type App, expect, test } from "@debrief/testing/ui";
import { addReported, addSample, CART, partsOf } from "./sample.ts";

const windowState = async ({ electron, page }: App) =>
  (await electron.browserWindow(page)).evaluate((window) =>
    window.isFocused() && !window.isMinimized() ? "focused" : window.isVisible() ? "behind" : "hidden",
  );

/** A session bus of the machine's own, which starts no service by itself. */
async function startBus(machine: Machine) {
  const policy =
    '<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>';
  const config = machine.write(
    join(machine.root, "bus.conf"),
    `<busconfig><listen>unix:dir=${machine.root}</listen>${policy}</busconfig>`,
  );
  const bus = machine.start("dbus-daemon", [`--config-file=${config}`, "--print-address"]);
  machine.env.DBUS_SESSION_BUS_ADDRESS = String(await once(bus.stdout, "data")).trim();
}

test.describe("on a desktop", () => {
  test.beforeEach(() => {
    const hasPrograms = ["dbus-daemon", "dunst", "trayer"].every((name) => existsSync(`/usr/bin/${name}`));
    test.skip(lacks(`${DESK_NEEDS}, D-Bus, dunst and trayer`, hasDesk && hasPrograms));
  });

  test("the shortcut opens the composer over another app, gives that app back, and can be changed", async ({
    machine,
    open,
  }) => {
    await addSample(machine);
    const desk = await openDesk(machine);
    const app = await open({ only: "electron" });
    const { button, words, composer, go, title } = partsOf(app.page);
    await expect(title).toHaveText(CART);
    await desk.xdotool("search", "--onlyvisible", "--name", "^Electron$", "windowactivate", "--sync");
    await expect.poll(() => windowState(app)).not.toBe("focused");

    await desk.press("ctrl+alt+shift+b");
    await expect(words).toBeFocused();
    await expect.poll(() => windowState(app)).toBe("focused");
    await desk.xdotool("type", "Typed over another app");
    await expect(words).toHaveValue("Typed over another app");
    await desk.press("ctrl+Return");
    await expect.poll(app.clipboard).toMatch(/^Typed over another app/);
    await expect.poll(() => windowState(app)).not.toBe("focused");

    await (await app.electron.browserWindow(app.page)).evaluate((window) => window.hide());
    await desk.press("ctrl+alt+shift+b");
    await words.fill("Discarded by mistake");
    await partsOf(app.page).choose("More for this brief", "Discard draft");
    await expect(composer).toBeHidden();
    // The main process answers in order, so by now it would have stepped back.
    await app.page.evaluate(() => window.debrief.call("preferences.get"));
    expect(await windowState(app)).not.toBe("hidden");
    await button("Undo").click();
    await expect(words).toHaveValue("Discarded by mistake");
    await button("Close").click();
    await (await app.electron.browserWindow(app.page)).evaluate((window) => window.show());
    await go("Settings");
    await button("Shortcut for New brief: Ctrl+Alt+Shift+B").click();
    await app.page.keyboard.press("Control+Alt+J");
    await expect(button("Shortcut for New brief: Ctrl+Alt+J")).toBeVisible();
    await desk.press("ctrl+alt+j");
    await expect(composer).toBeVisible();
    await app.close();
    await desk.close();
  });

  test("closed to the tray, it tells of a question, and the notification and the tray bring it back", async ({
    machine,
    open,
  }) => {
    const { billing } = await addSample(machine);
    const desk = await openDesk(machine);
    await startBus(machine);
    let shown = "";
    machine.start("dunst", ["-print"]).stdout.on("data", (text) => (shown += text));
    await expect.poll(async () => (await machine.run("dunstctl", ["count"])).code).toBe(0);
    machine.start("trayer", ["--edge", "top", "--align", "left", "--widthtype", "request", "--height", "32"]);
    const app = await open({ only: "electron" });
    const { title, go } = partsOf(app.page);
    const window = await app.electron.browserWindow(app.page);

    await go("Settings");
    const keepRunning = app.page.getByRole("switch", { name: "Keep running" });
    await keepRunning.click();
    await expect(keepRunning).toBeChecked();
    await window.evaluate((window) => window.close());
    await expect.poll(() => windowState(app)).toBe("hidden");

    await addReported(machine, billing, "Void duplicate invoices", "Status: question\n\nVoid or <b>delete</b>?");
    await expect.poll(() => shown).toContain("Question: Void duplicate invoices");
    expect(shown).toContain("Void or &lt;b&gt;delete");
    expect(shown.match(/summary:/g)).toHaveLength(1);
    await machine.run("dunstctl", ["action"]);
    await expect(title).toHaveText("Void duplicate invoices");
    await expect.poll(() => windowState(app)).toBe("focused");

    await window.evaluate((window) => window.close());
    await expect.poll(() => windowState(app)).toBe("hidden");
    // The other app covers the tray.
    await desk.scenes[0].close();
    await expect.poll(() => desk.xdotool("mousemove", 14, 14, "click", 1).then(() => windowState(app))).toBe("focused");
    await app.close();
    await desk.close();
  });
});

test("the window, its theme and start at login are remembered, and the menus act", async ({ machine, open }) => {
  await addSample(machine);
  const first = await open({ only: "electron" });
  const { title, choose, composer } = partsOf(first.page);
  const clickMenu = (id: string) =>
    first.electron.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click({}), id);
  await expect(title).toHaveText(CART);
  await clickMenu("pickUp");
  await expect(composer.getByRole("radio", { name: CART })).toBeChecked();
  await first.page.keyboard.press("Escape");
  await clickMenu("settings");
  await choose("Appearance: As the system", "Dark");
  await expect(first.page.locator("body")).toHaveCSS("background-color", "rgb(25, 28, 29)");

  if (process.platform === "linux") {
    const entry = join(machine.home, ".config/autostart/debrief.desktop");
    const atLogin = first.page.getByRole("switch", { name: "Start at login" });
    await atLogin.click();
    await expect(atLogin).toBeChecked();
    expect(readFileSync(entry, "utf8")).toMatch(/^Exec=.*main\.cjs/m);
    await atLogin.click();
    await expect.poll(() => existsSync(entry)).toBe(false);
  }
  await first.resize(900, 640);
  await first.close();

  const { page } = await open({ only: "electron" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(25, 28, 29)");
  await expect.poll(() => page.evaluate(() => [innerWidth, innerHeight])).toEqual([900, 640]);
});
