import { jsonFile } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import type { Agent, Place } from "../model.ts";
import { pathIn, throughUserHome } from "./paths.ts";

const APPLICATION_DATA: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Library/Application Support",
  win32: "AppData/Roaming",
};

const folder = (place: Place) =>
  pathIn(
    place,
    place.relocated ?? pathIn(place, place.home, APPLICATION_DATA[place.platform] ?? ".config"),
    "Code",
    "User",
  );

export const vscode: Agent = {
  id: "vscode",
  name: "VS Code",
  program: "code",
  folderVariable: { win32: "APPDATA", linux: "XDG_CONFIG_HOME" }[process.platform as string],
  folder,
  files(place, kit) {
    const file = pathIn(place, place.project ? pathIn(place, place.project, ".vscode") : folder(place), "mcp.json");
    return [
      jsonFile(file, [serverPart(throughUserHome(place, kit), ["servers"], { type: "stdio" })], {
        comments: true,
        trailingCommas: true,
      }),
    ];
  },
};
