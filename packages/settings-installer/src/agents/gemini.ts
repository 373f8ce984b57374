import { readConfig } from "../files/read.ts";
import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile, openJson } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import { listAt } from "../json/parse.ts";
import { type Agent, type Kit, NO_HOOKS, NO_SERVER, type Obstacle, type Place } from "../model.ts";
import { isFalse, layersOf, lists } from "./layers.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => pathIn(place, place.relocated ?? place.home, ".gemini");

const settingsOf = (place: Place) =>
  pathIn(place, place.project ? pathIn(place, place.project, ".gemini") : folder(place), "settings.json");

function obstacles(place: Place, { hooks, server }: Kit): Obstacle[] {
  const { last, any } = layersOf(place, settingsOf, (file) =>
    openJson(file, readConfig(file), { comments: true }).get([]),
  );
  const namesOurs = (names: unknown) => hooks.some(({ handler }) => lists(handler.name ?? handler.command)(names));
  const noHooks = last(["hooksConfig", "enabled"], isFalse) ?? any(["hooksConfig", "disabled"], namesOurs);
  const noServer =
    any(["mcp", "excluded"], lists(server.name)) ??
    last(["mcp", "allowed"], (names) => listAt(names, []).length > 0 && !lists(server.name)(names));
  const switches = pathIn(place, folder(place), "mcp-server-enablement.json");
  const isDisabled = openJson(switches, readConfig(switches)).get([server.name, "enabled"]) === false;
  return [
    isDisabled && {
      brief: NO_SERVER,
      message: `Gemini CLI has the ${server.name} server disabled. In Gemini, enter: /mcp enable ${server.name}`,
    },
    noHooks && { brief: NO_HOOKS, message: `${noHooks}: "hooksConfig" switches off Debrief's hooks. Change it there.` },
    noServer && {
      brief: NO_SERVER,
      message: `${noServer}: "mcp" leaves out the ${server.name} server. Change it there.`,
    },
  ].flatMap((obstacle) => obstacle || []);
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
