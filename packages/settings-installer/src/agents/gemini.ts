import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import type { Agent, Place } from "../model.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => pathIn(place, place.relocated ?? place.home, ".gemini");

const settingsOf = (place: Place) =>
  pathIn(place, place.project ? pathIn(place, place.project, ".gemini") : folder(place), "settings.json");

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  program: "gemini",
  folderVariable: "GEMINI_CLI_HOME",
  folder,
  // `trust` approves this server's tools only, and unlike a policy file it leaves plan mode read-only.
  files: (place, kit) => [
    jsonFile(settingsOf(place), [serverPart(kit, ["mcpServers"], { trust: true }), hooksPart(kit)], { comments: true }),
  ],
};
