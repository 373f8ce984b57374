import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import { headerPart } from "../formats/shared-parts.ts";
import type { Agent, Place } from "../model.ts";
import { pathIn, throughUserHome } from "./paths.ts";

const fileIn = (place: Place, name: string) => pathIn(place, place.project ?? place.home, ".cursor", name);

export const cursor: Agent = {
  id: "cursor",
  name: "Cursor",
  program: "cursor",
  folder: (place) => pathIn(place, place.home, ".cursor"),
  // Our tools are not pre-approved: `mcpAllowlist` would replace the list that the user keeps in Cursor.
  files: (place, kit) => [
    jsonFile(fileIn(place, "mcp.json"), [serverPart(throughUserHome(place, kit), ["mcpServers"])], { comments: true }),
    jsonFile(fileIn(place, "hooks.json"), [hooksPart(kit, "flat"), headerPart("version", 1)], { comments: true }),
  ],
};
