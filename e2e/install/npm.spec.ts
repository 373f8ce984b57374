// Debrief as npm installs it, on a machine whose own Node is 20. These tests need the npm registry.
import { cpSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { lacks, type Machine, repositoryRoot } from "@debrief/testing";
import { DESK_NEEDS, hasDesk } from "@debrief/testing/desk";
import { expect, openElectron, test } from "@debrief/testing/ui";
import { removeNode, runLoop } from "./loop.ts";
import { expectToHearAndRead } from "./talk.ts";

const REGISTRY_SETTINGS = ["npm_config_registry", "npm_config_cache", "NODE_EXTRA_CA_CERTS"];
const UNTRACKED = ["node_modules", "dist", "release", "test-results", ".turbo", ".git"];
const npmScript = process.env.npm_execpath;

test.skip(() => lacks("a Unix system, and to be started through npm", process.platform !== "win32" && npmScript));
test.setTimeout(20 * 60_000);

async function npm(machine: Machine, args: string[], cwd?: string) {
  const settings = REGISTRY_SETTINGS.filter((name) => process.env[name]).map((name) => [name, process.env[name]]);
  const env = { ...Object.fromEntries(settings), npm_config_prefer_offline: "true", npm_config_audit: "false" };
  const { code, stdout, stderr } = await machine.run("node", [npmScript, ...args], { cwd, env });
  expect(code, stderr).toBe(0);
  return stdout;
}

function linkNpm(machine: Machine) {
  const links = join(machine.root, "npm");
  machine.write(join(links, ".keep"), "");
  symlinkSync(npmScript, join(links, "npm"));
  machine.env.PATH += `:${links}`;
  return links;
}

async function useNode20(machine: Machine) {
  const prefix = join(machine.root, "node20");
  const links = linkNpm(machine);
  await npm(machine, ["install", "--prefix", prefix, "node@20"]);
  machine.env.PATH = [removeNode(machine), links, join(prefix, "node_modules/.bin")].join(":");
  expect((await machine.run("node", ["--version"])).stdout).toMatch(/^v20\./);
}

async function expectWorking(machine: Machine, command: string) {
  expect(await machine.run(command, ["connect"])).toMatchObject({ code: 0 });
  await runLoop(machine, command, machine.repository(), "Duplicates keep the higher quantity.");
  const server = machine.start(command, ["serve"]);
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const url = /http:\S+/.exec(line)[0];
  expect((await fetch(url, { redirect: "manual" })).status).toBeLessThan(400);
  server.kill();
  await expect(() => expect(fetch(url)).rejects.toThrow()).toPass();
}

test("the packed package, installed globally, runs the whole loop, and hears and reads", async ({ machine }) => {
  // The tests run on a finished build, which packing would otherwise redo under them.
  const [{ filename, files }] = JSON.parse(
    await npm(machine, ["pack", "--json", "--ignore-scripts", repositoryRoot], machine.root),
  );
  const tarball = join(machine.root, filename);
  expect(files.filter(({ path }) => /\.(ts|tsx|map)$/.test(path))).toEqual([]);
  expect(statSync(tarball).size).toBeLessThan(32e6);
  await useNode20(machine);
  await npm(machine, ["install", "--global", "--prefix", join(machine.home, "npm"), tarball]);
  await expectWorking(machine, join(machine.home, "npm/bin/debrief"));

  const installed = join(machine.home, "npm/lib/node_modules/debrief");
  // As if npm had been told to run no install scripts.
  rmSync(join(installed, "node_modules/node/bin"), { recursive: true });
  expect((await machine.run(join(machine.home, "npm/bin/debrief"), ["tasks"])).stderr).toMatch(/^debrief: .*Node 22/);

  if (lacks(DESK_NEEDS, hasDesk)) return;
  const script = join(installed, "apps/desktop/dist/main/main.cjs");
  await expectToHearAndRead(machine, async (args) => {
    const app = await openElectron(machine, { script, args });
    await app.page.getByRole("navigation").waitFor();
    return app;
  });
});

for (const scope of ["global", "local"])
  test(`a ${scope} install from a git URL runs the whole loop`, async ({ machine }) => {
    const source = join(machine.root, "debrief");
    cpSync(repositoryRoot, source, { recursive: true, filter: (path) => !UNTRACKED.includes(basename(path)) });
    for (const step of ["init -q", "add -A", "commit -qm Debrief"]) machine.git(source, ...step.split(" "));
    await useNode20(machine);
    const prefix = dirname(machine.write(join(machine.home, "npm/package.json"), "{}"));
    const flags = scope === "global" ? ["--global", "--prefix", prefix] : [];
    await npm(machine, ["install", ...flags, `git+${pathToFileURL(source)}`], prefix);
    await expectWorking(machine, join(prefix, scope === "global" ? "bin" : "node_modules/.bin", "debrief"));
  });

test("a clone installs again when its node_modules differs from the lock file, whichever is newer", async ({
  machine,
}) => {
  const clone = join(machine.root, "clone");
  const manifest = (folder: string, fields: object) =>
    machine.write(join(folder, "package.json"), JSON.stringify(fields));
  manifest(clone, {});
  manifest(join(machine.root, "part"), { name: "part", version: "2.0.0" });
  await npm(machine, ["pack", "./part"], machine.root);
  await npm(machine, ["install", "../part-2.0.0.tgz"], clone);
  linkNpm(machine);
  const env = { npm_config_offline: "true" };
  const install = () => machine.run("node", [join(repositoryRoot, "scripts/install.js")], { cwd: clone, env });
  const part = join(clone, "node_modules/part");

  expect(await install(), "nothing to do").toEqual({ code: 0, stdout: "", stderr: "" });
  for (const spoil of [() => manifest(part, { version: "1.0.0" }), () => rmSync(part, { recursive: true })]) {
    spoil();
    expect(await install()).toMatchObject({ code: 0 });
    expect(readFileSync(join(part, "package.json"), "utf8")).toContain("2.0.0");
  }
});
