import { createInterface } from "node:readline/promises";
import {
  agreeToSync,
  choiceAt,
  count,
  findProject,
  forgetRemote,
  HISTORY_WARNING,
  listChoices,
  type Memory,
  needsPreview,
  type Project,
  previewLine,
  previewSync,
  projectAt,
  Refusal,
  remoteUrl,
  SYNC_BRANCH,
  type SyncChoice,
  type SyncPreview,
  type SyncResult,
  shownUrl,
  syncRemote,
} from "@debrief/briefs";
import type { Command } from "commander";
import { installSyncScript } from "../core/sync-script.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { openStore } from "./memory.ts";
import { mentionWaitingRules, progressIfSlow, warn, warnSkipped } from "./transfer.ts";

type Options = CommonOptions &
  Partial<Record<"all" | "yes" | "dryRun" | "attachments" | "automatic" | "forget", boolean>>;

/** The remotes that a call is about: the one it names, those that already carry its projects, or the only one. */
function remotesMeant(
  memory: Memory,
  given: string | undefined,
  project: Project | undefined,
  options: Options,
): SyncChoice[] {
  const known = listChoices(memory.home);
  if (given !== undefined) {
    const url = remoteUrl(given, [projectFolder(options), process.cwd()]);
    const blank = { url, all: false, projects: [], attachments: false, automatic: false };
    const before = choiceAt(memory.home, url);
    if (!options.forget) return [{ ...(before ?? blank), url }];
    if (before) return [before];
    throw new Refusal(`${shownUrl(url)} is not set up for sync.`);
  }
  if (known.length === 0) throw new Refusal("No remote is set up. Name one: debrief sync git@host:you/memory.git");
  if (!project && !options.all) return known;
  const carrying = known.filter(({ all, projects }) => all || project?.members.some((id) => projects.includes(id)));
  if (carrying.length || known.length === 1) return carrying.length ? carrying : known;
  throw new Refusal(`Name the remote to use: ${known.map(({ url }) => shownUrl(url)).join(" or ")}`);
}

const previewText = ({ url, all, attachments }: SyncChoice, { projects }: SyncPreview) =>
  [
    `This will go to the branch ${SYNC_BRANCH} of ${shownUrl(url)}:`,
    ...projects.flatMap((project) => [
      `  ${project.name}: ${previewLine(project)}`,
      ...project.tasks.map((title) => `    ${title}`),
    ]),
    ...(all ? ["  Every project that you start later"] : []),
    ...(attachments ? [] : ["Attachments stay here. Their names, and text read from screenshots, do go."]),
    HISTORY_WARNING,
  ].join("\n");

async function confirm(preview: string, options: Options): Promise<void> {
  process.stderr.write(`${preview.replace(/(?!\n)\p{Cc}/gu, "")}\n`);
  if (!process.stdin.isTTY || options.json) throw new Refusal("Nothing was sent. To agree, run it again with --yes.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Send it? [y/N] ").catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Refusal("Nothing was sent.");
}

function resultText({ remote, sent, received, otherProjects }: SyncResult & { remote: string }): string {
  const others = otherProjects ? ` It holds ${count(otherProjects, "other project")}; --all syncs every project.` : "";
  return `Synced with ${remote}: sent ${count(sent, "file")}, received ${received}.${others}`;
}

async function sync(given: string | undefined, options: Options): Promise<void> {
  const memory = openStore();
  // A new clone has no project yet, and is about to receive its memory.
  const lookUp = given === undefined || options.forget || options.dryRun ? findProject : projectAt;
  const project = options.all ? undefined : lookUp(memory, projectFolder(options));
  const choices = remotesMeant(memory, given, project, options).map((before) => ({
    ...before,
    all: before.all || Boolean(options.all),
    projects: [...before.projects, ...(project?.members ?? [])],
    attachments: options.attachments ?? before.attachments,
    automatic: options.automatic ?? before.automatic,
  }));
  const remotes = choices.map(({ url }) => shownUrl(url));

  if (options.dryRun) {
    const previews = choices.map((choice) => ({ choice, ...previewSync(memory, choice) }));
    const shown = previews.map(({ choice, ...preview }) => ({ remote: shownUrl(choice.url), ...preview }));
    return print(options, shown, () => previews.map((preview) => previewText(preview.choice, preview)).join("\n\n"));
  }
  if (options.forget) {
    for (const { url } of choices) forgetRemote(memory.home, url);
    return print(options, { forgotten: remotes }, () => `No longer syncing with ${remotes.join(" and ")}.`);
  }

  const results = [];
  for (const choice of choices) {
    if (!options.yes && needsPreview(memory, choice))
      await confirm(previewText(choice, previewSync(memory, choice)), options);
    const how = { only: project?.id, attending: process.stdin.isTTY, onProgress: progressIfSlow("Receiving") };
    try {
      if (choice.automatic) installSyncScript(memory.home);
      await agreeToSync(memory, choice, how);
      const result = await syncRemote(memory, choice.url, how);
      result.skipped.forEach(warnSkipped);
      results.push({ remote: shownUrl(choice.url), ...result });
    } catch (error) {
      // A remote that is away must not hold up the others.
      warn((error as Error).message);
      process.exitCode = 1;
    }
  }
  if (results.length === 0) return;
  if (results.some(({ received }) => received)) mentionWaitingRules(memory);
  print(options, results, (all) => all.map(resultText).join("\n"));
}

export function addSyncCommand(program: Command): void {
  defineCommand(program, "sync [remote]", "merge this project's memory through a git remote, which is remembered")
    .option("--all", "every project's memory")
    .option("--yes", "skip the preview of a first push")
    .option("--dry-run", "only show what may leave this machine")
    .option("--attachments", "send attachments too, from now on")
    .option("--no-attachments", "keep attachments here (the default)")
    .option("--automatic", "from now on, also sync after each save and when the app starts")
    .option("--no-automatic", "sync only when asked (the default)")
    .option("--forget", "stop syncing with the remote; memory stays on both sides")
    .action(sync);
}
