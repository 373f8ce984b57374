import { readConfig } from "../files/read.ts";
import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile, openJson } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import { listAt, valueAt } from "../json/parse.ts";
import { type Agent, type Kit, NO_HOOKS, NO_SERVER, type Obstacle, type Place } from "../model.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => pathIn(place, place.relocated ?? place.home, ".gemini");

const settingsOf = (place: Place) =>
  pathIn(place, place.project ? pathIn(place, place.project, ".gemini") : folder(place), "settings.json");

function obstacles(place: Place, { hooks, server }: Kit): Obstacle[] {
  const file = settingsOf(place);
  const settings = openJson(file, readConfig(file), { comments: true }).get([]);
  const allowed = valueAt(settings, ["mcp", "allowed"]);
  const noHooks =
    valueAt(settings, ["hooksConfig", "enabled"]) === false ||
    listAt(settings, ["hooksConfig", "disabled"]).some((name) =>
      hooks.some(({ handler }) => name === (handler.name ?? handler.command)),
    );
  const noServer =
    listAt(settings, ["mcp", "excluded"]).includes(server.name) ||
    (Array.isArray(allowed) && allowed.length > 0 && !allowed.includes(server.name));
  const switches = pathIn(place, folder(place), "mcp-server-enablement.json");
  const isDisabled = openJson(switches, readConfig(switches)).get([server.name, "enabled"]) === false;
  return [
    isDisabled && {
      brief: NO_SERVER,
      message: `Gemini CLI has the ${server.name} server disabled. In Gemini, enter: /mcp enable ${server.name}`,
    },
    noHooks && { brief: NO_HOOKS, message: `${file}: "hooksConfig" switches off Debrief's hooks. Change it there.` },
    noServer && { brief: NO_SERVER, message: `${file}: "mcp" leaves out the ${server.name} server. Change it there.` },
  ].filter((obstacle) => obstacle !== false);
}

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  program: "gemini",
  folderVariable: "GEMINI_CLI_HOME",
  folder,
  obstacles,
  // `trust` approves this server's tools only, and unlike a policy file it leaves plan mode read-only.
  files: (place, kit) => [
    jsonFile(settingsOf(place), [serverPart(kit, ["mcpServers"], { trust: true }), hooksPart(kit)], { comments: true }),
  ],
};
