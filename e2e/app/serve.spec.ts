import { request } from "node:http";
import { expect, startServing, test } from "@debrief/testing/ui";
import { addReported, addSample, CART, partsOf } from "./sample.ts";

function ask(url: string | URL, headers: Record<string, string> = {}, body?: string) {
  return new Promise<{ status?: number; text: string }>((resolve, reject) => {
    request(url, { method: body ? "POST" : "GET", headers }, async (response) => {
      resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
    })
      .on("error", reject)
      .end(body);
  });
}

const at = (url: string, pathname: string) => Object.assign(new URL(url), { pathname });
const about = JSON.stringify({ method: "app.about" });

test("serve answers only with this run's token, its own host and its own origin", async ({ machine }) => {
  const { url } = await startServing(machine);
  const other = await startServing(machine);
  const { origin, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  expect((await ask(url)).status).toBe(200);
  expect(JSON.parse((await ask(at(url, "/call"), { origin }, about)).text).value.dataFolder).toBe(machine.support);

  for (const path of ["/", "/index.html", "/events", "/call", "/assets/../call"]) {
    const body = path.endsWith("call") ? about : undefined;
    expect((await ask(origin + path, {}, body)).status, path).toBe(403);
    expect((await ask(origin + path + new URL(other.url).search, {}, body)).status, path).toBe(403);
    expect((await ask(at(url, path), { host: "rebound.example" }, body)).status, path).toBe(403);
    expect((await ask(at(url, path), { origin: new URL(other.url).origin }, body)).status, path).toBe(403);
    expect((await ask(at(url, path), { origin: "null" }, body)).status, path).toBe(403);
  }
});

test("serve hands out no file but the page's, and survives a malformed call", async ({ machine }) => {
  const { url } = await startServing(machine);
  expect((await ask(at(url, "/assets/..%2f..%2fcli%2fdebrief.cjs"))).status).toBe(404);
  expect((await ask(at(url, "/call"), {}, "{")).status).toBe(400);
  expect((await ask(at(url, "/call"), {}, "null")).status).toBe(400);
  for (const method of ["constructor", "link.open"]) {
    expect((await ask(at(url, "/call"), {}, JSON.stringify({ method }))).text).toContain("has no call named");
  }
  expect((await ask(url)).status).toBe(200);
});

test("serve names a port that is taken or is no port", async ({ machine }) => {
  const { port } = new URL((await startServing(machine)).url);
  expect(await machine.debrief(["serve", "--port", port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("in use"),
  });
  expect(await machine.debrief(["serve", "--port", "70000"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("65535"),
  });
});

for (const only of ["electron", "browser"] as const) {
  test(`the page reaches the core in ${only}`, async ({ open }) => {
    const { page } = await open({ only });
    await page.keyboard.press("ControlOrMeta+,");
    await expect(page.getByText("~/.debrief", { exact: true })).toBeVisible();
  });
}

test("more tabs than a browser has connections all stay live, also once the first is closed", async ({
  machine,
  open,
}) => {
  const { billing } = await addSample(machine);
  const { page: first } = await open({ only: "browser" });
  let last = first;
  for (let tabs = 1; tabs < 7; tabs++) {
    last = await first.context().newPage();
    await last.goto(first.url());
    await expect(partsOf(last).title).toHaveText(CART);
  }
  await addReported(machine, billing, "Void duplicate invoices", "Voided them all.");
  await expect(partsOf(last).rows.first()).toContainText("Voided them all.");
  await first.close();
  await addReported(machine, billing, "Resend the receipts", "Sent them all.");
  await expect(partsOf(last).rows.first()).toContainText("Sent them all.");
});
