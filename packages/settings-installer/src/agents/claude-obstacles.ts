import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { readConfig } from "../files/read.ts";
import { openJson } from "../formats/json-file.ts";
import { listAt, valueAt } from "../json/parse.ts";
import { type Kit, NO_HOOKS, NO_SERVER, type Obstacle, type Place } from "../model.ts";
import { claudePaths, claudeSettingsFiles, stateOfPlace } from "./claude-paths.ts";
import { reviewSettings } from "./claude-review.ts";

const ASK_ADMINISTRATOR = "That is your organisation's policy, so ask its administrator.";

/** What keeps Claude Code from using our entries: the user's own settings, a project's, or managed policy. */
export function claudeObstacles(place: Place, { server: { name } }: Kit): Obstacle[] {
  const paths = claudePaths(place);
  const own = claudeSettingsFiles(place).map(({ path }) => path);
  const managed = globSync(["managed-settings.json", "managed-settings.d/*.json"], { cwd: paths.policy })
    .sort((a, b) => Number(a.includes(".d")) - Number(b.includes(".d")) || a.localeCompare(b))
    .map((file) => join(paths.policy, file));
  const files = [...own, ...managed].map((path) => ({ path, ...reviewSettings(path) }));
  const obstacles: Obstacle[] = [];

  function blame(path: string | undefined, brief: string, cause: string) {
    const advice = path && own.includes(path) ? "Take that out of the file." : ASK_ADMINISTRATOR;
    if (path) obstacles.push({ brief, message: `${path}: ${cause} ${advice}` });
  }
  function setToTrue(key: string, among: string[]) {
    const last = files.findLast(({ path, settings }) => among.includes(path) && key in settings);
    return last?.settings[key] === true ? last.path : undefined;
  }
  const listing = (key: string[], isOurs: (item: unknown) => boolean) =>
    files.find(({ settings }) => listAt(settings, key).some(isOurs))?.path;

  const skipped = files.find(({ path }) => path === (paths.local ?? paths.user))?.faults.find(({ fatal }) => fatal);
  if (skipped) obstacles.push({ brief: "but Claude Code skips its settings file", message: skipped.message });

  blame(setToTrue("disableAllHooks", [...own, ...managed]), NO_HOOKS, '"disableAllHooks" switches off every hook.');
  blame(setToTrue("allowManagedHooksOnly", managed), NO_HOOKS, '"allowManagedHooksOnly" switches off your own hooks.');

  const namesServer = (item: unknown) => valueAt(item, ["serverName"]) === name;
  const deniesTool = (rule: unknown) =>
    [`mcp__${name}`, `mcp__${name}__*`, `mcp__${name}__save_outcome`].includes(String(rule));
  blame(listing(["deniedMcpServers"], namesServer), NO_SERVER, `"deniedMcpServers" blocks the ${name} server.`);
  blame(listing(["permissions", "deny"], deniesTool), NO_SERVER, `A deny rule blocks the ${name} server's tools.`);
  // An entry that names a command may be ours, so only a list without any is sure to leave us out.
  if (!listing(["allowedMcpServers"], (item) => namesServer(item) || Boolean(valueAt(item, ["serverCommand"])))) {
    const strict = files.find(({ settings }) => Array.isArray(settings.allowedMcpServers));
    blame(strict?.path, NO_SERVER, `"allowedMcpServers" leaves out the ${name} server.`);
  }
  const fixedSet = join(paths.policy, "managed-mcp.json");
  blame([fixedSet].find(existsSync), NO_SERVER, "Claude Code starts only the servers in this file.");
  const only = [...stateOfPlace(place), "disabledMcpServers"];
  if (place.project && listAt(openJson(paths.state, readConfig(paths.state), { only }).get([]), only).includes(name)) {
    const message = `Claude Code has the ${name} server disabled in ${place.project}. Enable it there, under /mcp.`;
    obstacles.push({ brief: NO_SERVER, message });
  }
  return obstacles;
}
