import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { filesHolding, testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { normalizeRemote } from "./git/alias.ts";
import { findProject, getBrief, linkProjects, listProjects, listTasks, projectAt, splitFolder } from "./index.ts";

test("worktrees, subfolders and clones of one repository are one project", () => {
  const { machine, folder, memory, brief } = testStore();
  const [worktree, clone, inner] = [join(machine.home, "tree"), join(machine.home, "clone"), join(folder, "src")];
  machine.git(folder, "worktree", "add", "-q", "-b", "fix/cart", worktree);
  machine.git(machine.home, "clone", "-q", folder, clone);
  mkdirSync(inner);
  const briefs = [folder, worktree, clone, inner].map((place) => getBrief(memory, brief("Go", { folder: place }).id));
  expect(listProjects(memory)).toHaveLength(1);
  expect(briefs.map(({ branch }) => branch)).toEqual(["main", "fix/cart", "main", "main"]);
});

test("two repositories or plain folders with one name are two projects", () => {
  const { machine, memory } = testStore();
  const plain = ["c/api", "d/api"].map((path) => join(machine.write(join(machine.home, path, "notes"), ""), ".."));
  const folders = [machine.repository("a/api"), machine.repository("b/api"), ...plain];
  expect(new Set(folders.map((folder) => projectAt(memory, folder).id)).size).toBe(4);
  mkdirSync(join(plain[0], "src"));
  expect(findProject(memory, join(plain[0], "src")).id).toBe(findProject(memory, plain[0]).id);
});

test("a project keeps its tasks when it gains git, a first commit and a remote, and when it moves", () => {
  const { machine, memory, brief } = testStore();
  const folder = join(machine.home, "new");
  mkdirSync(folder);
  const steps = [
    ["init", "-q"],
    ["commit", "-q", "--allow-empty", "-m", "Start"],
    ["remote", "add", "origin", "git@example.com:shop/new.git"],
  ];
  brief("Go", { folder });
  for (const step of steps) {
    machine.git(folder, ...step);
    brief("Go", { folder });
  }
  renameSync(folder, `${folder}-moved`);
  expect(listTasks(memory, { project: findProject(memory, `${folder}-moved`).id })).toHaveLength(4);
});

test("another repository cloned to a known path is another project", () => {
  const { machine, folder, memory } = testStore({ remote: "https://example.com/shop/one" });
  const first = projectAt(memory, folder).id;
  rmSync(folder, { recursive: true });
  expect(projectAt(memory, machine.repository("storefront", "https://example.com/shop/two")).id).not.toBe(first);
});

test("clones on two machines agree on the project, and a password in the remote is not stored", () => {
  const one = testStore({ remote: "https://ci:hunter2hunter2@Example.com/Shop/storefront.git" });
  const other = testStore({ remote: "git@example.com:shop/storefront" });
  expect(projectAt(one.memory, one.folder).id).toBe(projectAt(other.memory, other.folder).id);
  expect(filesHolding(one.home, "hunter2")).toEqual([]);
});

test.each([
  ["ssh://git@example.com:2222/shop/api.git/", "example.com/shop/api"],
  ["example.com:shop/api.git", "example.com/shop/api"],
  ["https://example.com/shop/api?token=abc", "example.com/shop/api"],
  ["/srv/git/api.git", null],
  ["file:///srv/git/api.git", null],
  ["C:\\git\\api", null],
])("the remote %s is known as %s", (url, alias) => expect(normalizeRemote(url)).toBe(alias));

test("the user can link projects, undo that, and split a clone off", () => {
  const { machine, folder, memory, brief } = testStore();
  const billing = machine.repository("billing");
  for (const place of [folder, billing]) brief("Go", { folder: place });
  const tasksAt = (place) => listTasks(memory, { project: findProject(memory, place).id }).length;
  linkProjects(memory, findProject(memory, billing).id, findProject(memory, folder).id);
  expect([folder, billing].map(tasksAt)).toEqual([2, 2]);
  linkProjects(memory, findProject(memory, billing).id, null);
  expect([folder, billing].map(tasksAt)).toEqual([1, 1]);

  const fork = join(machine.home, "fork");
  machine.git(machine.home, "clone", "-q", folder, fork);
  expect(tasksAt(fork)).toBe(1);
  splitFolder(memory, fork);
  expect([folder, fork].map(tasksAt)).toEqual([1, 0]);
});

test("a repository of dotfiles in the home folder takes in only the folders that it tracks", async () => {
  const { machine } = testStore();
  const folders = [".config/nvim", "work/api", "hobby/api"].map((path) => join(machine.home, path));
  for (const folder of folders) machine.write(join(folder, "notes"), "");
  machine.git(machine.home, "init", "-q");
  machine.git(machine.home, "add", ".config");
  machine.git(machine.home, "commit", "-q", "-m", "Dotfiles");
  for (const cwd of [machine.home, ...folders]) await machine.json(["brief", "Go"], { cwd });
  const projects = await machine.json(["projects", "list"]);
  expect(projects.flatMap(({ folders }) => folders).sort()).toEqual([machine.home, folders[2], folders[1]]);
});

test("work that is done while two projects are linked stays with its own, so unlinking leaks none of it", () => {
  const { machine, folder: shop, memory, brief, home } = testStore();
  const folder = machine.repository("private");
  const [shared, own] = [shop, folder].map((place) => projectAt(memory, place).id);
  const { task } = brief("Rotate zanzibar", { folder });
  linkProjects(memory, own, shared);
  brief("More zanzibar", { folder, task });
  brief("Other zanzibar", { folder });
  brief("Last zanzibar", { folder, project: shared });
  linkProjects(memory, own, null);
  expect(listTasks(memory, { project: own })).toHaveLength(3);
  expect(filesHolding(join(home, "memory", shared), "zanzibar")).toEqual([]);
});
