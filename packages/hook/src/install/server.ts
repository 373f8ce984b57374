import type { Agent } from "../model.ts";
import { fromUserHome, launcherName, launcherPath, type Place, SERVER_SCRIPT } from "./place.ts";

export const SERVER_NAME = "debrief";
const SERVER_TOOLS = ["save_outcome", "search_briefs", "list_tasks", "get_task", "get_brief"];

/**
 * How an agent starts the memory server: through the launcher, so that it outlives a removed Node, and through $HOME
 * where the entry is in a file that people share between machines. Claude Code keeps it with the machine's own state.
 */
export function serverCommand(place: Place, agent?: Agent | "vscode"): { command: string; args: string[] } {
  if (place.platform === "win32")
    return { command: "cmd.exe", args: ["/d", "/c", "call", launcherPath(place), SERVER_SCRIPT] };
  const folder = fromUserHome(place);
  if (!folder || !agent || agent === "claude") return { command: launcherPath(place), args: [SERVER_SCRIPT] };
  const launcher = `$HOME/${folder}/bin/${launcherName(place.platform)}`;
  if (agent === "gemini") return { command: launcher, args: [SERVER_SCRIPT] };
  // Only Gemini expands $HOME itself. If `args` were dropped, sh would run its input as code; env reads none.
  return { command: "/usr/bin/env", args: ["/bin/sh", "-c", `exec "${launcher}" ${SERVER_SCRIPT}`] };
}

/** Claude Code's rules for our own tools, for writing `outcome.md`, and for reading a brief's attachments. */
export function allowRules(place: Place): string[] {
  const folder = fromUserHome(place);
  const absolute =
    place.platform === "win32"
      ? place.home.replaceAll("\\", "/").replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`)
      : place.home;
  // A rule is a gitignore pattern, and an absolute one starts with two slashes.
  const home = folder ? `~/${folder}` : `/${absolute.replace(/[\\*?[\]]/g, "\\$&")}`;
  return [
    ...SERVER_TOOLS.map((tool) => `mcp__${SERVER_NAME}__${tool}`),
    `Edit(${home}/inbox/*/outcome.md)`,
    `Read(${home}/memory/*/attachments/**)`,
  ];
}
