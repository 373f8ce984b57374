import { relative, sep } from "node:path";
import { readConfig, realPathOf } from "./files/read.ts";
import { excludeFile } from "./formats/exclude-file.ts";
import { excludeFileOf, isTracked } from "./git.ts";
import type { Ledger } from "./ledger.ts";
import type { Change, ConfigFile, Connection, Finding, Receipt } from "./model.ts";
import { ConfigRefusal, ifPossible } from "./refusal.ts";

export interface Plan {
  changes: Change[];
  receipts: Record<string, Receipt>;
  findings: (Finding & { file: string; misplaced: boolean })[];
  hadOurs: boolean;
}

export const isInside = (folder: string, path: string) => path.startsWith(folder + sep);

/** Every file that a connection may change. */
export function filesOf({ agent, place, kit }: Connection): string[] {
  const paths = [...agent.files(place, kit), ...(agent.wrongFiles?.(place, kit) ?? [])].map(({ path }) => path);
  const exclude = place.project && excludeFileOf(place.project);
  return [...new Set(exclude ? [exclude, ...paths] : paths)];
}

/** What it takes to switch a connection on or off, from the files as they are now. Throws if any of them is refused. */
export function planConnection(connection: Connection, on: boolean, ledger: Ledger): Plan {
  const { agent, place, kit } = connection;
  const drafts = new Map<string, Change>();
  const plan: Plan = { changes: [], receipts: {}, findings: [], hadOurs: false };

  function draft({ path, edit }: ConfigFile, misplaced = false) {
    const { before, after: text } = drafts.get(path) ?? unchanged(path);
    const edited = edit(text, misplaced ? undefined : ledger.receipts[path], on && !misplaced);
    drafts.set(path, { path, before, after: edited.text });
    if (!misplaced) plan.receipts[path] = edited.receipt;
    plan.findings.push(...edited.findings.map((finding) => ({ ...finding, file: path, misplaced })));
    plan.hadOurs ||= edited.hadOurs;
    return edited.hadOurs || edited.text !== text || Object.keys(edited.receipt).length > 0;
  }

  const holdingOurs = agent.files(place, kit).filter((file) => draft(file));
  for (const file of agent.wrongFiles?.(place, kit) ?? []) {
    // Unless it holds something of ours, such a file is no reason to refuse.
    if (ifPossible(() => readConfig(file.path))?.includes(file.script)) draft(file, true);
  }

  const { project } = place;
  if (project) for (const change of drafts.values()) assertNoStrayLink(change, connection, project);
  const exclude = project && excludeFileOf(project);
  if (exclude) {
    const inside = holdingOurs.map(({ path }) => path).filter((path) => isInside(project, path));
    const tracked = inside.filter(isTracked);
    for (const change of drafts.values()) if (tracked.includes(change.path)) assertPortable(change, connection);
    // Git follows no link, so it knows a file by where it really is.
    const root = realPathOf(project);
    const patterns = inside
      .filter((path) => !tracked.includes(path))
      .map(realPathOf)
      .filter((path) => isInside(root, path))
      .map((path) => `/${relative(root, path).replaceAll(sep, "/")}`);
    draft(excludeFile(exclude, agent.name, project, patterns));
  }

  // Git must ignore a file before it holds anything of ours, and until it no longer does.
  const changes = [...drafts.values()]
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => Number(b.path === exclude) - Number(a.path === exclude));
  return { ...plan, changes: on ? changes : changes.reverse() };
}

function unchanged(path: string): Change {
  const text = readConfig(path);
  return { path, before: text, after: text };
}

/** A link can come with a clone, and must not get us to create a file elsewhere or to change the user's own connection. */
function assertNoStrayLink({ path, before, after }: Change, { agent, place, kit }: Connection, project: string): void {
  if (!isInside(project, path)) return;
  const real = realPathOf(path);
  if (before === null && after !== null && !isInside(realPathOf(project), real)) {
    const reason = `A link leads from here to ${real}, outside the repository.`;
    throw new ConfigRefusal(path, `${reason} Remove the link, or connect for your user instead.`);
  }
  if (agent.files({ ...place, project: undefined }, kit).some((own) => realPathOf(own.path) === real)) {
    throw new ConfigRefusal(path, `This is ${agent.name}'s file for every project. Leave out --scope project.`);
  }
}

function assertPortable({ path, before, after }: Change, { kit }: Connection): void {
  const spellings = [kit.folder, kit.folder.replaceAll("\\", "/")].map((folder) => JSON.stringify(folder).slice(1, -1));
  const mentions = (text: string | null, spelling: string) => (text ?? "").split(spelling).length;
  if (spellings.some((spelling) => mentions(after, spelling) > mentions(before, spelling))) {
    const reason = "Git tracks this file, and Debrief's entry would put a path of this machine into it.";
    throw new ConfigRefusal(path, `${reason} Connect for your user instead, without --scope project.`);
  }
}
