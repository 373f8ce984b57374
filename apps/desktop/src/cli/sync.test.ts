import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, debriefScript } from "@debrief/testing";
import { startServer } from "@debrief/testing/server";
import { expect, onTestFinished, test } from "vitest";

const PATIENT = { timeout: 60_000, interval: 100 };

function twoMachines() {
  const [a, b] = [createMachine(), createMachine()].map((machine) => {
    onTestFinished(() => machine.dispose());
    const cwd = machine.repository("storefront", "git@example.com:shop/storefront.git");
    const json = (...args: string[]) => machine.json(args, { cwd });
    return { machine, cwd, json, run: (...args: string[]) => machine.debrief(args, { cwd }) };
  });
  const url = join(a.machine.root, "memory.git");
  a.machine.git(a.machine.root, "init", "-q", "--bare", url);
  const [held, gate] = ["held", "gate"].map((name) => join(url, name));
  return {
    a,
    b,
    url,
    history: () => a.machine.git(url, "log", "--all", "-p"),
    /** Makes the remote stall at one of its hooks, until it is released. */
    stallAt(hook: string) {
      writeFileSync(gate, "");
      const script = `#!/bin/sh\nrm "$0"; touch "${held}"; while [ -e "${gate}" ]; do sleep 0.05; done\n`;
      writeFileSync(join(url, "hooks", hook), script, { mode: 0o755 });
      return {
        reached: () => expect.poll(() => existsSync(held), PATIENT).toBe(true),
        release: () => [gate, held].map((path) => rmSync(path)),
      };
    },
  };
}

test("a first push shows what would leave and waits for --yes; then the remote is remembered until it is forgotten", async () => {
  const { a, b, url, history } = twoMachines();
  const { task } = await a.json("brief", "Merge the guest cart");
  expect((await a.run("sync")).stderr).toContain("No remote is set up");
  const asked = await a.run("sync", url);
  expect(asked.code).toBe(1);
  expect(asked.stderr).toMatch(/storefront: 1 brief, 0 reports\n +Merge the guest cart.*Git history keeps.*--yes/s);
  expect((await a.json("sync", url, "--dry-run", "--yes"))[0].files).toHaveLength(2);
  expect(history()).toBe("");

  expect(await a.json("sync", url, "--yes")).toMatchObject([{ remote: url, sent: 2 }]);
  await a.json("rules", "add", "Use pnpm");
  await a.json("sync");
  expect((await b.run("sync", url, "--yes")).stderr).toContain("1 rule from elsewhere, not in force");
  await b.json("brief", "Now the coupons", "--task", task);
  await b.json("sync");
  await a.json("sync");
  expect(await a.json("search", "coupons")).toMatchObject([{ task }]);
  expect((await a.run("sync", "--all")).stderr).toContain("Every project that you start later");

  await a.json("sync", "--forget");
  expect((await a.run("sync")).stderr).toContain("No remote is set up");
});

test("a remote that holds code keeps its branches, also when sync runs inside a git hook with no identity set", async () => {
  const { a, url } = twoMachines();
  a.machine.git(a.cwd, "remote", "add", "backup", url);
  a.machine.git(a.cwd, "push", "-q", "backup", "main");
  const refs = a.machine.git(a.cwd, "for-each-ref");
  await a.json("brief", "Merge the guest cart");
  const env = { GIT_DIR: join(a.cwd, ".git"), GIT_WORK_TREE: a.cwd, GIT_COMMITTER_NAME: "", GIT_COMMITTER_EMAIL: "" };
  await a.machine.json(["sync", "backup", "--yes"], { cwd: a.cwd, env });
  expect(a.machine.git(url, "branch", "--format=%(refname:short) %(subject)")).toMatch(
    /^debrief-memory Sync memory\nmain Start/,
  );
  expect(a.machine.git(a.cwd, "for-each-ref")).toBe(refs);
});

test.each(["pre-receive", "post-receive"])(
  "a sync that is killed at the remote's %s leaves nothing in the way",
  async (hook) => {
    const { a, b, url, stallAt } = twoMachines();
    await a.json("brief", "Merge the guest cart");
    const stall = stallAt(hook);
    const child = a.machine.start(process.execPath, [debriefScript, "sync", url, "--yes"], { cwd: a.cwd });
    await stall.reached();
    child.kill("SIGKILL");
    await once(child, "exit");
    await a.json("brief", "Restyle the footer");
    await a.json("sync");
    stall.release();
    await b.json("sync", url, "--yes");
    expect(await b.json("tasks")).toEqual(await a.json("tasks"));
    expect(await b.json("tasks")).toHaveLength(2);
  },
);

test("with --automatic a save goes out by itself, and no writer waits for the remote", async () => {
  const { a, url, history, stallAt } = twoMachines();
  await a.json("sync", url, "--yes", "--automatic");
  const stall = stallAt("pre-receive");
  const { id } = await a.json("brief", "Merge the guest cart");
  await stall.reached();
  const server = await startServer(a.machine, a.cwd);
  expect(await server.call("save_outcome", { brief: id, summary: "Merged on the server" })).toContain("Saved");
  expect(history()).not.toContain("guest cart");
  stall.release();
  await expect.poll(history, PATIENT).toContain("Merged on the server");
  await expect.poll(() => existsSync(join(a.machine.support, "state/sync/runner.json")), PATIENT).toBe(false);
});
