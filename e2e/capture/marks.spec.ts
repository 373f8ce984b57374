import { filesHolding } from "@debrief/testing";
import { readPng } from "@debrief/testing/screen-text";
import { expect, expectAccessible } from "@debrief/testing/ui";
import { label, test } from "./fixture.ts";

test("without a microphone, on a second display at twice the scale, crops hold the screen and nothing of ours", async ({
  sit,
}) => {
  const { app, scene, words, ...user } = await sit({
    displays: 2,
    scale: 2,
    // It reaches under the bar and the frame of the overlay.
    scene: `<div id="floor" style="position: fixed; left: 0; top: 560px; width: 900px; height: 236px; background: #123456"></div>${label("total", 200, 200, "Order total 42.50")}`,
  });
  const overlay = await user.record();
  await expect(overlay.getByRole("alert")).toContainText("No microphone was found");
  await user.click(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.dragAround(scene.locator("#floor"));
  await expect(overlay.getByText("2 marks")).toBeVisible();
  await user.click(overlay.getByRole("button", { name: "Done" }));

  await expect(user.cropText(1)).toHaveValue("Order total 42.50");
  await expect(user.cropText(2)).toHaveValue("");
  await expect(words).toHaveValue("[crop 1] [crop 2]");
  await expect(app.page.getByText("Draft saved")).toBeVisible();
  const { width, height, data } = readPng(await user.draftedCrop(2));
  expect([width, height]).toEqual([1800, 472]);
  expect(new Set(new Uint32Array(new Uint8Array(data).buffer))).toEqual(new Set([0xff563412]));
});

test("the user can go back to the live screen and mark again, and the bar is in no crop", async ({ sit }) => {
  const { app, scene, ...user } = await sit({
    scene: `${label("page", 200, 200, "First page")}<div id="floor" style="position: fixed; inset: 600px 100px 4px"></div>`,
  });
  const first = await user.record();
  await user.click(scene.locator("#page"));
  await expect(first.getByText("1 mark")).toBeVisible();
  await user.click(first.getByRole("button", { name: "Use the screen" }));
  await expect.poll(() => first.isClosed()).toBe(true);
  await scene.locator("#page").evaluate((element) => element.replaceChildren("Second page"));
  const bar = app.electron.windows().find((page) => page.url().endsWith("capture.html"));
  await expectAccessible(bar);
  await user.click(bar.getByRole("button", { name: "Mark" }));

  const second = await user.overlay();
  await user.click(scene.locator("#page"));
  await expect(second.getByText("2 marks")).toBeVisible();
  await user.dragAround(scene.locator("#floor"));
  await expect(second.getByText("3 marks")).toBeVisible();
  await user.toggle();
  await expect(user.cropText(1)).toHaveValue("First page");
  await expect(user.cropText(2)).toHaveValue("Second page");
  await expect(user.cropText(3)).toHaveValue("");
});

test("the keyboard alone marks a spot and a region, and finishes", async ({ sit }) => {
  const { app, words, ...user } = await sit({
    scene: label("spot", 570, 220, "Coupon field") + label("region", 240, 490, "Shipping costs"),
  });
  // The keyboard takes over from wherever the pointer is.
  await user.xdotool("mousemove", 640, 400);
  await app.page.keyboard.press("Control+N");
  await words.fill("Fix these:");
  await app.page.getByRole("button", { name: "Point and talk" }).press("Enter");
  const overlay = await user.overlay();
  await user.press("shift+Up", "shift+Up", "space");
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.press(...Array(3).fill("shift+Down"), ...Array(5).fill("shift+Left"));
  await user.xdotool("keydown", "space", "key", "shift+Right", "shift+Right", "shift+Down", "keyup", "space");
  await expect(overlay.getByText("2 marks")).toBeVisible();
  await expectAccessible(overlay);
  await user.press("Return");
  await expect(user.cropText(1)).toHaveValue("Coupon field");
  await expect(user.cropText(2)).toHaveValue("Shipping costs");
  await expect(words).toHaveValue("Fix these:\n\n[crop 1] [crop 2]");
  await expect(words).toBeFocused();
});

test("a secret is held back until the user decides, and a removed crop is gone from disk", async ({ machine, sit }) => {
  const key = "x7Kq9ZmB4vT3nR8sWc3YdE6h";
  const lines = [`sk_live_${key}`, "Quarterly forecast", "DB_PASSWORD=hunter2hunter", "Order totl"];
  const { app, scene, words, ...user } = await sit({
    scene: lines.map((line, at) => label(`line${at}`, 300, 60 + 140 * at, line)).join(""),
  });
  const overlay = await user.record();
  for (const at of lines.keys()) {
    await user.click(scene.locator(`#line${at}`));
    await expect(overlay.getByText(`${at + 1} mark`)).toBeVisible();
  }
  await user.toggle();
  const button = (name: string) => app.page.getByRole("button", { name });
  await expect(user.cropText(4)).toHaveValue("Order totl");
  await expect(app.page.getByText("This crop seems to show a secret")).toHaveCount(2);
  await expect(button("Copy brief")).toBeDisabled();
  await expectAccessible(app.page);
  await button("More for this brief").click();
  await app.page.getByText("Discard draft").click();
  await button("Undo").click();
  await expect(user.cropText(4)).toHaveValue("Order totl");
  await expect(app.page.getByText("This crop seems to show a secret")).toHaveCount(2);
  await expect.poll(() => filesHolding(machine.support, "forecast")).not.toEqual([]);
  expect(filesHolding(machine.support, "IHDR"), "only the two harmless crops are on disk").toHaveLength(2);
  expect(filesHolding(machine.support, "DB_PASSWORD")).toEqual([]);

  const removed = await user.draftedCrop(2);
  await button("Remove crop 1").press("Enter");
  await button("Remove crop 2").press("Enter");
  await expect
    .poll(() => [...filesHolding(machine.support, removed), ...filesHolding(machine.support, "forecast")])
    .toEqual([]);
  await button("Attach anyway, crop 3").press("Enter");
  await user.cropText(4).fill("Order total");
  await expect(user.cropText(3)).toBeVisible();
  await expect(words).toHaveValue("[crop 3] [crop 4]");
  await button("Copy brief").click();
  await expect
    .poll(app.clipboard)
    .toMatch(/crop-3\.png".*\n> DB_PASSWORD=\[masked.*\n.*crop-4\.png".*\n> Order total\n/);
  expect(await app.clipboard()).not.toMatch(/crop.[12]|hunter/);
  expect(filesHolding(machine.support, key.slice(0, 4))).toEqual([]);
});

test("at a fractional scale, a recording that reaches its limit ends by itself and is kept", async ({ sit }) => {
  const { app, scene, ...user } = await sit({ scale: 1.5, scene: label("total", 900, 500, "Order total 42.50") });
  const overlay = await user.record();
  await user.dragAround(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await app.electron.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 10 * 60_000;
  });
  await expect(app.page.getByText("The recording ended at its limit of 10 minutes")).toBeVisible();
  await expect(user.cropText(1)).toHaveValue("Order total 42.50");
});

test("a crop that could not be read is held back, and quitting drops it with its tag", async ({ open, sit }) => {
  const { app, scene, ...user } = await sit({ scene: label("a", 200, 100, "Coupon") + label("b", 200, 400, "Total") });
  const overlay = await user.record();
  await user.click(scene.locator("#a"));
  const reader = () =>
    app.electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === "Debrief ocr")?.pid);
  await expect.poll(reader).toBeTruthy();
  process.kill(await reader(), "SIGKILL");
  await user.click(scene.locator("#b"));
  await expect(overlay.getByText("2 marks")).toBeVisible();
  await user.toggle();
  await expect(app.page.getByRole("listitem").filter({ has: app.page.getByAltText("Crop 2") })).toContainText(
    "could not be read",
  );
  await user.words.fill("Look at this [crop 2].");
  await expect.poll(async () => (await user.savedDraft()).text).toContain("Look");
  await app.close();
  const again = await open();
  await again.page.keyboard.press("Control+N");
  await expect(again.page.getByRole("textbox", { name: "Brief" })).toHaveValue("Look at this.");
  await again.close();
});

test("marks that the brief has no room for leave no tag, and the composer says so", async ({ sit }) => {
  const { app, scene, words, ...user } = await sit({
    scene: label("a", 200, 100, "Coupon") + label("b", 200, 400, "Total"),
  });
  await app.page.keyboard.press("Control+N");
  const files = [...Array(99).keys()].map((at) => ({
    name: `${at}.log`,
    mimeType: "text/plain",
    buffer: Buffer.of(65),
  }));
  await app.page.locator("input[type=file]").setInputFiles(files);
  await expect(app.page.getByText("98.log")).toBeVisible();
  const overlay = await user.record();
  await user.click(scene.locator("#a"));
  await user.click(scene.locator("#b"));
  await expect(overlay.getByText("2 marks")).toBeVisible();
  await user.toggle();
  await expect(user.cropText(1)).toHaveValue("Coupon");
  await expect(words).toHaveValue("[crop 1]");
  await expect(app.page.getByText("A brief is limited to 100 attachments, so later marks")).toBeVisible();
});

test("a recording that ends while the page is away reaches the composer once it is back", async ({ sit }) => {
  const { app, scene, ...user } = await sit({ scene: label("total", 200, 200, "Order total 42.50") });
  const [window, address] = [await app.electron.browserWindow(app.page), app.page.url()];
  const overlay = await user.record();
  await user.click(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await window.evaluate((window) => window.loadURL("about:blank"));
  await user.toggle();
  await expect.poll(() => app.electron.windows().length).toBe(1);
  await window.evaluate((window, address) => window.loadURL(address), address);
  await expect(user.cropText(1)).toHaveValue("Order total 42.50");
});
