import { checkoutOf } from "@debrief/briefs";
import { AGENT_IDS, type AgentId, type Change, ConfigRefusal, obstaclesOf } from "@debrief/settings-installer";
import { type Command, Option } from "commander";
import { RESTART_NOTICE } from "../contract/settings-words.ts";
import { clientSnippet, connect, disconnect, finishInterrupted, preview, shown } from "../core/connection/connect.ts";
import { forEachTarget, removeEverywhere } from "../core/connection/everywhere.ts";
import { connectionFor } from "../core/connection/kit.ts";
import { currentSetup, type Setup } from "../core/connection/setup.ts";
import { connectedTargets, inspect } from "../core/connection/status.ts";
import { allTargets, idOf, nameOf, projectTarget, type Target, userTarget } from "../core/connection/target.ts";
import { parkedHooks } from "../core/switchboard/other-hooks.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";

interface Options extends CommonOptions {
  agent: AgentId;
  scope: "user" | "project";
  dryRun?: boolean;
  snippet?: boolean;
}

const DRY_RUN = ["--dry-run", "show the changes and make none"] as const;

const targetFor = (setup: Setup, options: Options): Target =>
  options.scope === "user"
    ? userTarget(setup, options.agent)
    : projectTarget(setup, options.agent, projectFolder(options));

function report(options: Options, made: Change[], words: { done: string; needless: string; notes: string[] }): void {
  const { dryRun = false } = options;
  const { done, needless, notes } = words;
  const changes = dryRun ? shown(made) : made.map(({ path }) => ({ path, diff: undefined }));
  print(options, { dryRun, changes, notes }, () => {
    if (changes.length === 0) return [`${needless} No file changed.`, ...notes].join("\n");
    if (dryRun) return [...changes.map(({ diff }) => diff), "This was a dry run. No file changed."].join("\n\n");
    return [`${done} Changed:`, ...changes.map(({ path }) => `  ${path}`), ...notes].join("\n");
  });
}

async function connectCommand(options: Options): Promise<void> {
  const setup = currentSetup();
  if (options.snippet) return void process.stdout.write(`${await clientSnippet(setup)}\n`);
  const target = targetFor(setup, options);
  const words = { done: `Connected ${nameOf(target)}.`, needless: `${nameOf(target)} is already connected.` };
  if (options.dryRun) return report(options, await preview(setup, target, true), { ...words, notes: [] });
  await finishInterrupted(setup, target);
  const changes = await connect(setup, target);
  const obstacles = obstaclesOf(connectionFor(setup, target)).map(({ message }) => message);
  report(options, changes, { ...words, notes: [...(changes.length > 0 ? [RESTART_NOTICE] : []), ...obstacles] });
}

function parkedNotes(setup: Setup): string[] {
  try {
    const parked = parkedHooks(setup).map(({ name }) => name);
    return parked.length > 0 ? [`Still parked: ${parked.join(", ")}. To put them back: debrief hooks restore`] : [];
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    return [`Hooks of yours are still parked. ${error.summary}`];
  }
}

async function disconnectCommand(options: Options): Promise<void> {
  const setup = currentSetup();
  const target = targetFor(setup, options);
  if (!options.dryRun) await finishInterrupted(setup, target);
  const changes = await (options.dryRun ? preview(setup, target, false) : disconnect(setup, target));
  const elsewhere = allTargets(setup)
    .filter((other) => other.agent === target.agent && idOf(setup, other) !== idOf(setup, target))
    .filter((other) => inspect(setup, other).state !== "off")
    .map((other) => `Still connected: ${nameOf(other)}.`);
  report(options, changes, {
    done: `Disconnected ${nameOf(target)}.`,
    needless: `${nameOf(target)} is not connected.`,
    notes: [...elsewhere, ...(target.agent === "claude" ? parkedNotes(setup) : [])],
  });
}

async function uninstallCommand(options: Options): Promise<void> {
  const setup = currentSetup();
  const folders = [checkoutOf(projectFolder(options)).root];
  const changes = options.dryRun
    ? forEachTarget(connectedTargets(setup, folders), (target) => preview(setup, target, false))
    : removeEverywhere(setup, folders);
  report(options, await changes, {
    done: "Removed Debrief from every agent.",
    needless: "No agent is connected.",
    notes: [`Your memory stays in ${setup.home}.`, ...parkedNotes(setup)],
  });
}

export function addConnectCommands(program: Command): void {
  const define = (name: string, description: string) =>
    defineCommand(program, name, description)
      .addOption(new Option("--agent <agent>", "which agent").choices(AGENT_IDS).default("claude"))
      .addOption(
        new Option("--scope <scope>", "everywhere, or in this repository only")
          .choices(["user", "project"])
          .default("user"),
      )
      .option(...DRY_RUN);

  define("connect", "add the hooks and the memory server to an agent")
    .addOption(
      new Option("--snippet", "print the server's entry for any other MCP client").conflicts([
        "agent",
        "scope",
        "dryRun",
      ]),
    )
    .action(connectCommand);
  define("disconnect", "remove what connect added").action(disconnectCommand);
  defineCommand(program, "uninstall", "remove Debrief from every agent and repository; the memory stays")
    .option(...DRY_RUN)
    .action(uninstallCommand);
}
