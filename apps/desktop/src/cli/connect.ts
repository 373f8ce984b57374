import type { AgentId, Change } from "@debrief/settings-installer";
import { type Command, Option } from "commander";
import { RESTART_NOTICE, type ShownChange } from "../contract/settings.ts";
import { clientSnippet, connect, disconnect, finishInterrupted, preview, shown } from "../core/connection/connect.ts";
import { forEachTarget, removeEverywhere } from "../core/connection/everywhere.ts";
import { currentSetup, type Setup } from "../core/connection/setup.ts";
import { connectedTargets, inspect } from "../core/connection/status.ts";
import { AGENT_IDS, nameOf, projectTarget, type Target, userTarget } from "../core/connection/target.ts";
import { parkedHooks } from "../core/switchboard/other-hooks.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";

interface Options extends CommonOptions {
  agent: AgentId;
  scope: "user" | "project";
  dryRun?: boolean;
  snippet?: boolean;
  all?: boolean;
}

const targetFor = (setup: Setup, options: Options): Target =>
  options.scope === "user"
    ? userTarget(setup, options.agent)
    : projectTarget(setup, options.agent, projectFolder(options));

function report(options: Options, made: Change[], words: { done: string; needless: string; notes: string[] }): void {
  const { dryRun = false } = options;
  const { done, needless, notes } = words;
  const changes: ShownChange[] = shown(made);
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
  const obstacles = inspect(setup, target).obstacles.map(({ message }) => message);
  report(options, changes, { ...words, notes: [...(changes.length > 0 ? [RESTART_NOTICE] : []), ...obstacles] });
}

function disconnected(setup: Setup, { all, dryRun }: Options, target: Target): Promise<Change[]> {
  if (!all) return dryRun ? preview(setup, target, false) : disconnect(setup, target);
  return dryRun
    ? forEachTarget(connectedTargets(setup), (each) => preview(setup, each, false))
    : removeEverywhere(setup);
}

async function disconnectCommand(options: Options): Promise<void> {
  const setup = currentSetup();
  const { all, dryRun } = options;
  const target = targetFor(setup, options);
  if (!dryRun) await finishInterrupted(setup, target);
  const changes = await disconnected(setup, options, target);
  const parked = all || target.agent === "claude" ? parkedHooks(setup).map(({ name }) => name) : [];
  report(options, changes, {
    done: all ? "Removed Debrief from every agent." : `Disconnected ${nameOf(target)}.`,
    needless: all ? "No agent is connected." : `${nameOf(target)} is not connected.`,
    notes: [
      ...(all ? [`Your memory stays in ${setup.home}.`] : []),
      ...(parked.length > 0 ? [`Still parked: ${parked.join(", ")}. To put them back: debrief hooks restore`] : []),
    ],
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
      .option("--dry-run", "show the changes and make none");

  define("connect", "add the hooks and the memory server to an agent")
    .addOption(
      new Option("--snippet", "print the server's entry for any other MCP client").conflicts([
        "agent",
        "scope",
        "dryRun",
      ]),
    )
    .action(connectCommand);
  define("disconnect", "remove what connect added")
    .addOption(new Option("--all", "from every agent and repository; the memory stays").conflicts(["agent", "scope"]))
    .action(disconnectCommand);
}
