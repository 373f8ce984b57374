import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";

/** Something to install that is shaped like the real thing, for tests of the installer alone. */
export function sampleKit(folder = "/opt/debrief", events = ["UserPromptSubmit", "Stop"]) {
  const handler = { type: "command", command: `node '${folder}/debrief-hook.cjs'`, timeout: 20 };
  return {
    folder,
    hooks: events.map((event) => ({ event, handler })),
    spareHooks: [],
    marks: { script: "debrief-hook.cjs", prompt: "You are Debrief's judge." },
    server: {
      name: "debrief",
      script: "debrief-server.cjs",
      command: `${folder}/launch.sh`,
      args: ["debrief-server.cjs"],
    },
    allowRules: ["mcp__debrief__save_outcome", "Edit(~/.debrief/inbox/*/outcome.md)"],
    commands: [{ file: "brief.md", text: "File a brief.\n" }],
  };
}

/** Every file, folder and link under a folder, with its mode and bytes, but for Debrief's own support folder. */
export function snapshot(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(folder, path), path];
  });
  const describe = (path: string) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    return stats.isDirectory() ? "folder" : `${stats.mode.toString(8)} ${readFileSync(path, "latin1")}`;
  };
  return Object.fromEntries(
    entries.filter(([name]) => !name.startsWith(".debrief")).map(([name, path]) => [name, describe(path)]),
  );
}
