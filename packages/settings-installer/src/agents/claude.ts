import { hooksPart } from "../formats/hooks-part.ts";
import { jsonFile } from "../formats/json-file.ts";
import { serverPart } from "../formats/server-part.ts";
import { rulesPart } from "../formats/shared-parts.ts";
import { wholeFile } from "../formats/whole-file.ts";
import type { Agent, Place } from "../model.ts";
import { claudeObstacles } from "./claude-obstacles.ts";
import { claudeFolder, claudePaths, stateOfPlace } from "./claude-paths.ts";
import { pathIn } from "./paths.ts";

/** One repository's server goes where `claude mcp add --scope local` puts it, outside the repository. */
const serversPath = (place: Place) => [...stateOfPlace(place), "mcpServers"];

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  program: "claude",
  folderVariable: "CLAUDE_CONFIG_DIR",
  folder: claudeFolder,
  obstacles: claudeObstacles,
  since: {
    SubagentStop: "1.0.41",
    UserPromptSubmit: "1.0.54",
    SessionStart: "1.0.62",
    SessionEnd: "1.0.85",
    prompt: "2.0.30",
    InstructionsLoaded: "2.1.69",
  },
  files(place, kit) {
    const paths = claudePaths(place);
    return [
      jsonFile(paths.state, [serverPart(kit, serversPath(place), { type: "stdio" })], { only: serversPath(place) }),
      ...kit.commands.map(({ file, text }) =>
        wholeFile(pathIn(place, paths.commands, file), text, `the /${file.replace(/\.md$/, "")} command`),
      ),
      jsonFile(paths.local ?? paths.user, [hooksPart(kit), rulesPart(["permissions", "allow"], kit.allowRules)]),
    ];
  },
  wrongFiles(place, kit) {
    const paths = claudePaths(place);
    if (place.project) return [];
    const onlyInHome = pathIn(place, claudeFolder(place), "settings.local.json");
    return [
      { ...jsonFile(paths.state, [hooksPart(kit)], { only: ["hooks"] }), script: kit.marks.script },
      { ...jsonFile(onlyInHome, [hooksPart(kit)]), script: kit.marks.script },
      { ...jsonFile(paths.user, [serverPart(kit, ["mcpServers"])]), script: kit.server.script },
    ];
  },
};
