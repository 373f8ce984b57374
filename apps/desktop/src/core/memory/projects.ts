import {
  acceptRule,
  addRule,
  checkoutOf,
  getProject,
  linkProjects,
  listProjects,
  listRules,
  openProjects,
  projectAt,
  readJson,
  renameProject,
  setProjectOpen,
  splitFolder,
} from "@debrief/briefs";
import { claudePaths } from "@debrief/settings-installer";
import type { Folder } from "../../contract/memory.ts";
import type { Handlers } from "../../contract/method.ts";
import type { projectMethods } from "../../contract/projects.ts";
import { currentSetup } from "../connection/setup.ts";
import { userTarget } from "../connection/target.ts";
import type { Core } from "../core.ts";
import { chosenFolder, distinct, folderAt, foldersOf, isFolder, typedPath } from "./folders.ts";
import { heldRemoval, settledMemory } from "./removals.ts";

const cloneOf = ({ path }: Folder) => checkoutOf(path).repository ?? path;

/** Newest first, and one folder for each clone. */
function offers({ home, memory }: Core): Folder[] {
  const setup = currentSetup(home);
  const { state } = claudePaths({ platform: setup.platform, home: setup.userHome, ...userTarget(setup, "claude") });
  const known = Object.keys(readJson<{ projects?: object }>(state)?.projects ?? {}).flatMap((path) => {
    try {
      return folderAt(path);
    } catch {
      // It is gone, or cannot be read.
      return [];
    }
  });
  const taken = new Set([
    setup.userHome,
    ...listProjects(memory).flatMap(({ folders }) => folders.filter(isFolder).map(folderAt).map(cloneOf)),
  ]);
  return distinct(known)
    .filter((folder) => !taken.has(cloneOf(folder)) && taken.add(cloneOf(folder)))
    .reverse();
}

export const projectHandlers: Handlers<typeof projectMethods, Core> = {
  "projects.get": (id, core) => {
    const project = getProject(core.memory, id);
    const folders = foldersOf(project);
    const clones = [...Map.groupBy(folders, cloneOf).values()];
    const held = heldRemoval(core)?.id;
    return {
      id: project.id,
      name: project.name,
      folders,
      splittable: clones.length > 1 ? clones.flatMap(([first]) => first?.id ?? []) : [],
      rules: listRules(core.memory, id).filter((rule) => rule.id !== held),
      linked: project.members.length > 1,
      open: openProjects(core.memory).some((open) => open.id === project.id),
    };
  },
  "projects.offers": (_, core) => offers(core),
  "projects.add": (choice, core) =>
    projectAt(core.memory, "path" in choice ? typedPath(choice.path) : chosenFolder(offers(core), choice.offer).path)
      .id,
  "projects.rename": ({ project, name }, { memory }) => renameProject(memory, project, name),
  "projects.link": ({ project, into }, { memory }) => linkProjects(memory, project, into),
  "projects.split": ({ project, folder }, { memory }) =>
    void splitFolder(memory, chosenFolder(foldersOf(getProject(memory, project)), folder).path),
  "projects.setOpen": ({ project, open }, { memory }) => setProjectOpen(memory, project, open),
  "rules.add": ({ project, text, replacing }, core) => void addRule(settledMemory(core), project, text, replacing),
  "rules.accept": ({ project, rule }, core) => acceptRule(settledMemory(core), project, rule),
};
