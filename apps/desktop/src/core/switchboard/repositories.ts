import { existsSync } from "node:fs";
import { basename } from "node:path";
import { checkoutOf, listProjects, type Memory } from "@debrief/briefs";
import { listRepositories, repositorySettings } from "@debrief/hook";
import type { RepositoryView } from "../../contract/hooks.ts";
import { currentSetup, type Setup } from "../connection/setup.ts";
import { allTargets, shortId } from "../connection/target.ts";
import { unconfirmedFormatters } from "./formatters.ts";

/** One folder for each local repository that has briefs, commands or a connection of its own. */
function knownFolders(setup: Setup, memory: Memory): string[] {
  const folders = [
    ...listRepositories(setup.home).map(({ folder }) => folder),
    ...allTargets(setup).flatMap(({ project }) => project ?? []),
    ...listProjects(memory).flatMap((project) => project.folders),
  ];
  const checkouts = folders.filter(existsSync).map((folder) => checkoutOf(folder));
  const firsts = Map.groupBy(checkouts, ({ root, repository }) => repository ?? root).values();
  return [...firsts].flatMap(([first]) => first?.root ?? []).sort();
}

export function repositoryView(setup: Setup, folder: string, all: string[]): RepositoryView {
  const { checks, formatters } = repositorySettings(setup.home, folder);
  const sharesName = all.some((other) => other !== folder && basename(other) === basename(folder));
  const suggested = unconfirmedFormatters(folder, formatters);
  return { id: shortId(folder), name: sharesName ? folder : basename(folder), checks, formatters, suggested };
}

/** What the app looks at: this computer, and all of its projects. The command line looks at one. */
export function surroundings({ home, memory }: { home: string; memory: Memory }) {
  const setup = currentSetup(home);
  return { setup, folders: knownFolders(setup, memory) };
}
