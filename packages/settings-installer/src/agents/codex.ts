import { readConfig } from "../files/read.ts";
import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { parseToml, tomlServerFile } from "../formats/toml-file.ts";
import { listAt, valueAt } from "../json/parse.ts";
import { type Agent, type Kit, NO_SERVER, type Obstacle, type Place } from "../model.ts";
import { codexObstacles } from "./codex-trust.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => place.relocated ?? pathIn(place, place.home, ".codex");

const fileIn = (place: Place, name: string) =>
  place.project ? pathIn(place, place.project, ".codex", name) : pathIn(place, folder(place), name);

function serverObstacles(file: string, { server: { name } }: Kit): Obstacle[] {
  const entry = valueAt(parseToml(file, readConfig(file) ?? "").value, ["mcp_servers", name]);
  const lists = (key: string) => listAt(entry, [key]).includes("save_outcome");
  const isOff =
    valueAt(entry, ["enabled"]) === false ||
    lists("disabled_tools") ||
    (valueAt(entry, ["enabled_tools"]) !== undefined && !lists("enabled_tools"));
  const message = `${file}: [mcp_servers.${name}] switches off the server or its save_outcome tool. Change it there.`;
  return isOff ? [{ brief: NO_SERVER, message }] : [];
}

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
  obstacles: (place, kit) => [
    ...codexObstacles(fileIn(place, "hooks.json"), pathIn(place, folder(place), "config.toml"), kit),
    ...serverObstacles(fileIn(place, "config.toml"), kit),
  ],
};
