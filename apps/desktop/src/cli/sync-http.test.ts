import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listRemotes } from "@debrief/briefs";
import { createMachine } from "@debrief/testing";
import { startGitServer } from "@debrief/testing/git-server";
import { filesHolding } from "@debrief/testing/store";
import { expect, onTestFinished, test } from "vitest";

const PATIENT = { timeout: 60_000, interval: 100 };

function user() {
  const machine = createMachine();
  onTestFinished(() => machine.dispose());
  const cwd = machine.repository("storefront", "git@example.com:shop/storefront.git");
  return {
    machine,
    cwd,
    json: (...args: string[]) => machine.json(args, { cwd }),
    run: (...args: string[]) => machine.debrief(args, { cwd }),
    signIn(url: string) {
      machine.git(cwd, "config", "--global", "credential.helper", "store");
      machine.write(join(machine.home, ".git-credentials"), `${new URL(url).href.replace("/memory.git", "")}\n`);
    },
  };
}

async function served() {
  const [a, b] = [user(), user()];
  const server = await startGitServer(a.machine);
  onTestFinished(server.stop);
  return { a, b, server };
}

test("memory goes over HTTP with the user's credential helper, and a connection that is cut loses nothing", async () => {
  const { a, b, server } = await served();
  await a.json("brief", "Merge the guest cart");
  expect((await a.run("sync", server.url(), "--yes")).stderr).toMatch(/Nothing was lost.*credential helper/);
  for (const each of [a, b]) each.signIn(server.url("me:changeme"));
  for (const [each, service] of [
    [a, "git-receive-pack"],
    [b, "git-upload-pack"],
  ]) {
    server.settings.dropAt = service;
    const cut = await each.run("sync", server.url(), "--yes");
    expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing was lost") });
    server.settings.dropAt = "";
    await each.json("sync", server.url(), "--yes");
  }
  expect(await b.json("tasks")).toMatchObject([{ title: "Merge the guest cart" }]);
});

test("with a wrong password an automatic sync asks nobody, says why, and catches up later", async () => {
  const { a, server } = await served();
  a.signIn(server.url("me:changeme"));
  await a.json("sync", server.url(), "--yes", "--automatic");
  const asked = join(a.machine.root, "asked");
  a.machine.git(a.cwd, "config", "--global", "core.askPass", join(a.machine.root, "ask"));
  writeFileSync(join(a.machine.root, "ask"), `#!/bin/sh\ntouch "${asked}"\n`, { mode: 0o755 });
  server.settings.password = "rotated";
  async function save(text: string) {
    await a.json("brief", text);
    await expect.poll(() => existsSync(join(a.machine.support, "state/sync/runner.json")), PATIENT).toBe(false);
    return listRemotes(a.machine.support)[0].problem;
  }
  expect(await save("Merge the guest cart")).toContain("Authentication failed");
  // Git has dropped the wrong password, and would now ask for one.
  expect(await save("Restyle the footer")).toContain("credential helper");
  expect(existsSync(asked)).toBe(false);
  a.signIn(server.url("me:rotated"));
  expect(await save("Add coupons")).toBeUndefined();
  expect(server.history()).toContain("Merge the guest cart");
});

test("a password in the address is never shown, and a new one replaces it", async () => {
  const { a, server } = await served();
  await a.json("brief", "Merge the guest cart");
  const said = [
    await a.run("sync", server.url("me:changeme")),
    await a.run("sync", server.url("me:changeme"), "--yes"),
  ];
  said.push(await a.run("sync", server.url("changeme-0123456789-abcdef"), "--yes"));
  for (const odd of ["me:1234/changeme", "me:changeme@too", "changeme-0123456789-abcdef:x-oauth-basic"])
    said.push(await a.run("sync", server.url(odd), "--dry-run"));
  server.settings.password = "rotated";
  said.push(await a.run("sync"), await a.run("sync", "--dry-run", "--json"));
  expect(said.map(({ code }) => code)).toEqual([1, 0, 1, 0, 0, 0, 1, 0]);
  expect(JSON.stringify([said, listRemotes(a.machine.support), server.history()])).not.toMatch(/changeme|1234\//);
  expect(filesHolding(a.machine.support, "changeme")).toEqual([expect.stringMatching(/choice\.json$/)]);

  await a.json("sync", server.url("me:rotated"));
  expect(await a.json("sync")).toHaveLength(1);
  expect(filesHolding(a.machine.support, "changeme")).toEqual([]);
});

test("a remote that is away holds up no other, and one that was never set up cannot be forgotten", async () => {
  const { a, server } = await served();
  const other = await startGitServer(user().machine);
  onTestFinished(other.stop);
  for (const each of [server, other]) await a.json("sync", each.url("me:changeme"), "--yes");
  await a.json("brief", "Merge the guest cart");
  const [first, second] = listRemotes(a.machine.support).map(({ url }) =>
    [server, other].find((each) => url.endsWith(each.url().slice("http://".length))),
  );
  first.stop();
  expect(await a.run("sync")).toMatchObject({ code: 1, stdout: expect.stringContaining("sent 1 file") });
  expect(second.history()).toContain("Merge the guest cart");
  expect((await a.run("sync", `${server.url()}-slip`, "--forget")).stderr).toContain("is not set up");
});
