import { type AgentId, agents } from "@debrief/settings-installer";
import { type Command, Option } from "commander";
import { RESTART_NOTICE } from "../contract/settings.ts";
import { connect, disconnect, finishInterrupted, preview, shown } from "../core/connection/connect.ts";
import { currentSetup } from "../core/connection/setup.ts";
import { inspect } from "../core/connection/status.ts";
import { AGENT_IDS, projectTarget, userTarget } from "../core/connection/target.ts";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";

interface Options extends CommonOptions {
  agent: AgentId;
  scope: "user" | "project";
  dryRun?: boolean;
}

async function setConnection(on: boolean, options: Options): Promise<void> {
  const setup = currentSetup();
  const { agent, scope, dryRun = false } = options;
  const target = scope === "user" ? userTarget(setup, agent) : projectTarget(setup, agent, projectFolder(options));
  if (!dryRun) await finishInterrupted(setup);
  const changes = shown(await (dryRun ? preview(setup, target, on) : (on ? connect : disconnect)(setup, target)));
  const obstacles = on && !dryRun ? inspect(setup, target).obstacles.map(({ message }) => message) : [];
  const notes = [...(on && !dryRun && changes.length > 0 ? [RESTART_NOTICE] : []), ...obstacles];
  const name = agents[agent].name + (target.project ? ` in ${target.project}` : "");

  print(options, { agent, scope, dryRun, changes, notes }, () => {
    if (changes.length === 0)
      return [`${name} is ${on ? "already" : "not"} connected. No file changed.`, ...notes].join("\n");
    if (dryRun) return [...changes.map(({ diff }) => diff), "This was a dry run. No file changed."].join("\n\n");
    const paths = changes.map(({ path }) => `  ${path}`);
    return [`${on ? "Connected" : "Disconnected"} ${name}. Changed:`, ...paths, ...notes].join("\n");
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

  define("connect", "add the hooks and the memory server to an agent").action((options) =>
    setConnection(true, options),
  );
  define("disconnect", "remove what connect added").action((options) => setConnection(false, options));
}
