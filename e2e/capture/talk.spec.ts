import { editDistance, plainWords, runClaude, silence, startMockModel, textOf } from "@debrief/testing";
import { followSpeech, spoken } from "@debrief/testing/desk";
import { readPng } from "@debrief/testing/screen-text";
import { expect } from "@debrief/testing/ui";
import { label, test } from "./fixture.ts";

const colourOf = (png: Buffer) => {
  const { data, width, height } = readPng(png);
  const counts = new Map();
  for (let at = 0; at < width * height * 4; at += 4) {
    const colour = `#${data.subarray(at, at + 3).toString("hex")}`;
    if (colour !== "#ffffff") counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
};

test("Claude Code receives the words, the crops that were pointed at in their order, and their text", async ({
  machine,
  sit,
}) => {
  const said = [
    "Look at this error on the page.",
    "The function find customer address fails here.",
    "And this number should be higher.",
  ];
  const shown = ["Payment failed: card declined", "const home = findCustomerAddress;", "Order total 42.50"];
  const colours = ["#fdecea", "#1e1e1e", "#e0f0ff"];
  const { app, cwd, scene, words, ...user } = await sit({
    audio: await spoken(machine, ...said),
    scene: [
      label("error", 800, 480, shown[0], `background: ${colours[0]}; color: #b3261e`),
      label("code", 100, 100, shown[1], `background: ${colours[1]}; color: #ddd`),
      label("total", 200, 400, shown[2], `background: ${colours[2]}`),
      label("other", 800, 100, "Newsletter signup"),
    ].join(""),
  });
  const sentenceEnds = await followSpeech(app.page);

  const overlay = await user.record();
  await user.pointAt(scene.locator("#error"));
  await expect(overlay.getByRole("status")).toHaveText("Listening");
  await expect(overlay.getByRole("meter", { name: "Input level" })).toBeVisible();
  await sentenceEnds(1);
  await user.dragAround(scene.locator("#code"));
  await sentenceEnds(2);
  await user.pointAt(scene.locator("#total"));
  await expect(overlay.getByRole("region", { name: "Recording" }), "words come while the user talks").toContainText(
    /function/i,
  );
  await sentenceEnds(3);
  await user.toggle();

  await expect(user.cropText(3)).toHaveValue(shown[2]);
  await expect(words).toHaveValue(/this \[crop 1].*findCustomerAddress.*here \[crop 2].*this \[crop 3]/is);
  const heard = await words.inputValue();
  const spokenWords = plainWords(heard.replace(/\[crop \d]/g, "").replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  expect(editDistance(plainWords(said.join(" ")), spokenWords), heard).toBeLessThanOrEqual(3);
  await app.page.getByRole("button", { name: "Copy brief" }).click();
  await expect.poll(app.clipboard).toContain(heard);

  const model = await startMockModel();
  model.script({ text: "Done." });
  const run = await runClaude(machine, model, await app.clipboard(), { cwd });
  model.close();
  expect(run.code, run.stderr).toBe(0);
  const blocks = model.turns()[0].body.messages.flatMap(({ content }) => content);
  const prompt = textOf(blocks.filter((block) => typeof block !== "string"));
  expect(prompt).toContain(heard);
  for (const [at, text] of shown.entries())
    expect(prompt).toContain(`crop-${at + 1}.png", which shows this text:\n> ${text}\n`);
  expect(prompt).not.toContain("Newsletter");
  const images = blocks.flatMap((block) => block.content ?? block).filter(({ type }) => type === "image");
  expect(images.map(({ source }) => colourOf(Buffer.from(source.data, "base64")))).toEqual(colours);

  expect(await machine.json(["search", "declined"], { cwd }), "a crop's text is searchable").toHaveLength(1);
});

test("Esc discards everything, and silence gives no words", async ({ sit }) => {
  const { app, scene, words, ...user } = await sit({
    audio: silence(1),
    scene: label("total", 200, 400, "Order total"),
  });
  let overlay = await user.record();
  await user.click(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.press("Escape");
  await expect.poll(() => app.electron.windows()).toHaveLength(1);
  const engines = () =>
    app.electron.evaluate(({ app }) => app.getAppMetrics().filter(({ name }) => name?.startsWith("Debrief")));
  await expect.poll(engines).toEqual([]);

  overlay = await user.record();
  await user.pointAt(scene.locator("html"));
  await expect(overlay.getByText(/0:0[2-9] · 0 marks/)).toBeVisible();
  expect(await engines()).toHaveLength(1);
  await user.toggle();
  await expect(app.page.getByRole("alert")).toContainText("Nothing was heard or marked");
  await expect(words).toHaveValue("");
  await expect(app.page.getByRole("list", { name: "Crops" })).toBeHidden();
});

test("with the microphone denied, the bar says so and marking remains", async ({ sit }) => {
  const { scene, ...user } = await sit({
    audio: silence(1),
    args: ["--use-fake-ui-for-media-stream=deny"],
    scene: label("total", 200, 400, "Order total"),
  });
  const overlay = await user.record();
  await expect(overlay.getByRole("alert")).toContainText(/may not use the microphone.*click or drag/);
  await user.click(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.toggle();
  await expect(user.cropText(1)).toHaveValue("Order total");
});

test("with the screen denied, the bar says so and dictating remains", async ({ machine, sit }) => {
  const { app, words, ...user } = await sit({ audio: await spoken(machine, "This number should be higher.") });
  // X11 never refuses. This is how Electron reports a system that does.
  await app.electron.evaluate(({ desktopCapturer }) => {
    desktopCapturer.getSources = () => Promise.reject(new Error("Failed to get sources."));
  });
  const opening = app.electron.waitForEvent("window");
  await user.toggle();
  const bar = await opening;
  await expect(bar.getByRole("alert")).toContainText(/may not see the screen.*still dictate/);
  await expect(bar.getByRole("region", { name: "Recording" })).toContainText("higher");
  await user.toggle();
  await expect(words).toHaveValue(/^[^[]*higher\W*$/);
});

test("in a Wayland session, the bar says what is hidden and marking on the shared screen remains", async ({ sit }) => {
  const { scene, ...user } = await sit({
    audio: silence(1),
    args: ["--ozone-platform=x11"],
    env: { XDG_SESSION_TYPE: "wayland" },
    scene: label("total", 200, 400, "Order total"),
  });
  const overlay = await user.record();
  await expect(overlay.getByRole("alert")).toContainText("Wayland hides the pointer's position");
  await user.dragAround(scene.locator("#total"));
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.toggle();
  await expect(user.cropText(1)).toHaveValue("Order total");
});

test("a pointer that already lies on something marks it when the user says 'this'", async ({ machine, sit }) => {
  const { scene, words, ...user } = await sit({
    audio: await spoken(machine, "Look at this error on the page."),
    scene: label("error", 200, 400, "Payment failed"),
  });
  await user.pointAt(scene.locator("#error"));
  const overlay = await user.record();
  await expect(overlay.getByText("1 mark")).toBeVisible();
  await user.toggle();
  await expect(user.cropText(1)).toHaveValue("Payment failed");
  await expect(words).toHaveValue(/this \[crop 1]/);
});
