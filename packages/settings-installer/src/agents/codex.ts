import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { tomlServerFile } from "../formats/toml-file.ts";
import type { Agent, Place } from "../model.ts";
import { codexObstacles } from "./codex-trust.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => place.relocated ?? pathIn(place, place.home, ".codex");

const fileIn = (place: Place, name: string) =>
  place.project ? pathIn(place, place.project, ".codex", name) : pathIn(place, folder(place), name);

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  program: "codex",
  folderVariable: "CODEX_HOME",
  folder,
  files: (place, kit) => [
    tomlServerFile(fileIn(place, "config.toml"), kit, "mcp_servers", { default_tools_approval_mode: "approve" }),
    jsonFile(fileIn(place, "hooks.json"), [hooksPart(kit)]),
  ],
  obstacles: (place, kit) =>
    codexObstacles(fileIn(place, "hooks.json"), pathIn(place, folder(place), "config.toml"), kit),
};
