// Reports are untrusted, and the page is trusted no further than it must be.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { repositoryRoot } from "@debrief/testing";
import { test as base, expect } from "@debrief/testing/ui";
import { addReported, partsOf, recordProgram } from "./sample.ts";

const test = base.extend<{ site: { url: string; visits: string[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const visits: string[] = [];
    const server = createServer((request, response) => {
      visits.push(request.url);
      response.writeHead(200, { "content-type": "text/html", connection: "close" }).end("<title>Another site</title>");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ url: `http://127.0.0.1:${server.address().port}`, visits });
    server.close();
  },
});

const reportWith = (
  site: string,
) => `<img src="${site}/html.png" onerror="window.ran = 1"> <script>window.ran = 1</script>

![chart](${site}/markdown.png) [script](javascript:window.ran=1) [file](file:///notes.txt) [app](claude-cli://open) [docs](${site}/docs)

## Decided
- <b id="forged">Bold</b> and **really bold**`;

test("a report's HTML is text, its images are not fetched, and only web links are links", async ({
  machine,
  open,
  site,
}) => {
  await addReported(machine, machine.repository(), "<i>Title</i>", reportWith(site.url));
  const { page } = await open();
  const note = page.locator(".note");
  await expect(note).toContainText("<script>window.ran = 1</script>");
  await expect(note).toContainText('<b id="forged">Bold</b> and really bold');
  await expect(partsOf(page).title).toHaveText("<i>Title</i>");
  await expect(page.getByRole("main").locator("img, script, #forged")).toHaveCount(0);
  await expect(note.getByRole("link")).toHaveText(["[image: chart]", "docs"]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect(site.visits).toEqual([]);
});

test("the content security policy starts from nothing, and stops scripts, images, frames and requests", async ({
  open,
  site,
}) => {
  const { page } = await open();
  await expect(partsOf(page).title).toBeVisible();
  await page.evaluate((url) => {
    window.refused = [];
    addEventListener("securitypolicyviolation", (event) =>
      window.refused.push([event.effectiveDirective, event.originalPolicy]),
    );
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = 1" }));
    document.body.insertAdjacentHTML("beforeend", `<img src="${url}/a.png"><iframe src="${url}"></iframe>`);
    fetch(url).catch(() => {});
  }, site.url);
  const refused = () => page.evaluate(() => window.refused);
  await expect
    .poll(async () => (await refused()).map(([directive]) => directive).sort())
    .toEqual(["connect-src", "frame-src", "img-src", "script-src-elem"]);
  expect((await refused())[0][1]).toMatch(/^default-src 'none'/);
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect(site.visits).toEqual([]);
});

test("the window never navigates or opens another, and a link goes to the system's browser on a click", async ({
  machine,
  open,
  site,
}) => {
  test.skip(process.platform !== "linux", "Only on Linux can a test stand in for the system's browser.");
  await addReported(machine, machine.repository(), "Links", reportWith(site.url));
  const opened = recordProgram(machine, "xdg-open");
  const { page, electron } = await open({ only: "electron" });
  await expect(page.getByRole("link", { name: "docs" })).toBeVisible();
  expect(opened()).toEqual([]);
  await page.getByRole("link", { name: "docs" }).click();
  await expect.poll(opened).toEqual([`${site.url}/docs`]);

  expect(await page.evaluate((url) => window.open(url), site.url)).toBeNull();
  const prevented = electron.evaluate(({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    return new Promise((resolve) =>
      webContents.once("will-frame-navigate", (event) => resolve(event.defaultPrevented)),
    );
  });
  await electron.evaluate(() => {});
  await page.evaluate((url) => location.assign(url), site.url);
  expect(await prevented).toBe(true);
  expect(electron.windows().map((window) => window.url())).toEqual(["debrief://app/"]);
  expect(site.visits).toEqual([]);
});

test("the page has no Node and no permission, and its every input is checked", async ({ open }) => {
  const { page, electron } = await open({ only: "electron" });
  await expect(partsOf(page).title).toBeVisible();
  const settings = await electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false, webviewTag: false });
  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.debrief)])).toEqual([
    "undefined",
    "undefined",
    ["call", "subscribe"],
  ]);

  const permissions = await page.evaluate(async () => [
    await Notification.requestPermission(),
    ...(await Promise.all(
      ["microphone", "camera", "geolocation", "clipboard-read"].map(
        async (name) => (await navigator.permissions.query({ name })).state,
      ),
    )),
  ]);
  expect(permissions).toEqual(Array(5).fill("denied"));

  for (const [method, input] of [
    ["link.open", "file:///notes.txt"],
    ["draft.readFile", "../preferences.json"],
    ["draft.dropFile", "../../memory"],
    ["tasks.list", { offset: 0, limit: 1e6 }],
    ["preferences.set", { theme: "pink" }],
    ["clipboard.write", { text: 1 }],
  ]) {
    const reply = await page.evaluate(([method, input]) => window.debrief.call(method, input), [method, input]);
    expect(reply.error, method).toContain("was refused");
  }
});

test("another page gets no answer, even with the app's own preload", async ({ open, site }) => {
  const { electron } = await open({ only: "electron" });
  const reply = await electron.evaluate(
    async ({ BrowserWindow }, [url, preload]) => {
      const window = new BrowserWindow({ show: false, webPreferences: { preload } });
      await window.loadURL(url);
      return window.webContents.executeJavaScript('debrief.call("app.about")');
    },
    [site.url, join(repositoryRoot, "apps/desktop/dist/preload/preload.cjs")],
  );
  expect(reply).toEqual({ error: "Debrief answers only its own page." });
});

test("Markdown that nests without end is shown as plain text", async ({ machine, open }) => {
  const cwd = machine.repository();
  const { page } = await open();
  for (const tangle of [`${">".repeat(2900)} x`, `${"- ".repeat(1400)}x`, `${"|a".repeat(400)}\n${"|-".repeat(400)}`]) {
    await addReported(machine, cwd, `Tangle ${tangle.length}`, `Before\n\n${tangle}`);
    await partsOf(page).row(`Tangle ${tangle.length}`).click();
    await expect(page.locator(".note")).toContainText(tangle.slice(0, 100));
  }
});
