import type { Machine } from "@debrief/testing";
import { followSpeech, microphone, openDesk, spoken } from "@debrief/testing/desk";
import { expect, type Page } from "@playwright/test";

type Open = (flags: string[]) => Promise<{ page: Page; close(): Promise<unknown> }>;

/** One short recording in an installed app, which needs every engine and model that it ships. */
export async function expectToHearAndRead(machine: Machine, open: Open) {
  const desk = await openDesk(machine);
  const [scene] = desk.scenes;
  await scene.setContent(
    `<pre style="position: absolute; left: 200px; top: 400px; font-size: 15px">Payment failed</pre>`,
  );
  const { page, close } = await open(microphone(machine, await spoken(machine, "Look at this error on the page.")));
  const sentenceEnds = await followSpeech(page);
  await page.getByRole("button", { name: "New brief" }).first().click();
  await page.getByRole("button", { name: "Point and talk" }).click();
  await sentenceEnds(1);
  await desk.click(scene.locator("pre"));
  await desk.press("Return");
  await expect(page.getByRole("textbox", { name: "Brief" })).toHaveValue(/error.*\[crop 1]|\[crop 1].*error/);
  await expect(page.getByRole("textbox", { name: "Text in crop 1" })).toHaveValue("Payment failed");
  await close();
  await desk.close();
}
