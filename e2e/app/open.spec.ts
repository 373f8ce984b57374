import { once } from "node:events";
import { join } from "node:path";
import { debriefScript, lacks } from "@debrief/testing";
import { electronProgram, expect, startServing, test } from "@debrief/testing/ui";

test("debrief opens one window, also from an editor's terminal and when run twice", async ({ machine }) => {
  test.skip(lacks("Electron and a display", electronProgram));
  const env = { ELECTRON_RUN_AS_NODE: "1" };
  const first = machine.start(process.execPath, [debriefScript], { env });
  try {
    expect(String(await once(first.stdout, "data"))).toContain("Debrief is open.");
    expect(await machine.debrief([], { env })).toMatchObject({ code: 0, stdout: "Debrief is open.\n" });
    expect(first.exitCode).toBeNull();
  } finally {
    first.kill();
    await once(first, "close");
  }
});

test("with no display, debrief says so and serves the page", async ({ machine }) => {
  test.skip(process.platform !== "linux", "Only Linux can lack a display.");
  const { url, stderr } = await startServing(machine, [], { DISPLAY: "" });
  await expect.poll(stderr).toContain("There is no display");
  expect(await (await fetch(url)).text()).toContain("<title>Debrief</title>");
});

test("with no Electron, debrief says so and serves the page", async ({ machine }) => {
  const env = { DISPLAY: machine.env.DISPLAY ?? ":0", ELECTRON_OVERRIDE_DIST_PATH: join(machine.root, "nothing") };
  const { url, stderr } = await startServing(machine, [], env);
  await expect.poll(stderr).toContain("Electron is not installed and could not be downloaded");
  expect((await fetch(url)).status).toBe(200);
});

test("a mistyped command is an error, and opens nothing", async ({ machine }) => {
  expect(await machine.debrief(["serv"])).toMatchObject({ code: 1, stderr: expect.stringContaining("serve") });
});
