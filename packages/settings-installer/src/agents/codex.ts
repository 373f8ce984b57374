import { readConfig } from "../files/read.ts";
import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { parseToml, tomlServerFile } from "../formats/toml-file.ts";
import { type Agent, type Kit, NO_HOOKS, NO_SERVER, type Obstacle, type Place } from "../model.ts";
import { codexObstacles } from "./codex-trust.ts";
import { isFalse, layersOf, lists } from "./layers.ts";
import { pathIn } from "./paths.ts";

const folder = (place: Place) => place.relocated ?? pathIn(place, place.home, ".codex");

const fileIn = (place: Place, name: string) =>
  place.project ? pathIn(place, place.project, ".codex", name) : pathIn(place, folder(place), name);

function obstacles(place: Place, kit: Kit): Obstacle[] {
  const { name } = kit.server;
  const configOf = (each: Place) => fileIn(each, "config.toml");
  const { last } = layersOf(place, configOf, (file) => parseToml(file, readConfig(file) ?? "").value);
  const noHooks = kit.hooks.length > 0 && last(["features", "hooks"], isFalse);
  const noServer =
    last(["mcp_servers", name, "enabled"], isFalse) ??
    last(["mcp_servers", name, "disabled_tools"], lists("save_outcome")) ??
    last(["mcp_servers", name, "enabled_tools"], (tools) => !lists("save_outcome")(tools));
  const aboutServer = `${noServer}: [mcp_servers.${name}] switches off the server or its save_outcome tool. Change it there.`;
  return [
    ...(noHooks
      ? [{ brief: NO_HOOKS, message: `${noHooks}: [features] switches off every hook. Change it there.` }]
      : codexObstacles(fileIn(place, "hooks.json"), pathIn(place, folder(place), "config.toml"), kit)),
    ...(noServer ? [{ brief: NO_SERVER, message: aboutServer }] : []),
  ];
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
  obstacles,
};
