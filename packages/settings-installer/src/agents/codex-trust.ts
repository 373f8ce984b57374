// Codex runs a hook only once the user has trusted it there. That trust is read here, and never written.
import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readConfig } from "../files/read.ts";
import { handlersIn, type PlacedHandler } from "../formats/hooks-part.ts";
import { openJson } from "../formats/json-file.ts";
import { parseToml } from "../formats/toml-file.ts";
import { type JsonObject, valueAt } from "../json/parse.ts";
import { type Kit, NO_HOOKS, type Obstacle } from "../model.ts";
import { isOurHandler } from "../ownership.ts";

const labelOf = (event: string) => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex hashes a hook as JSON with its defaults filled in and its keys in order. */
function trustHash({ event, handler }: PlacedHandler): string {
  const { command, timeout, type } = handler as JsonObject;
  const identity = { event_name: labelOf(event), hooks: [{ async: false, command, timeout, type }] };
  return `sha256:${hash("sha256", JSON.stringify(identity))}`;
}

export function codexObstacles(hooksFile: string, configFile: string, kit: Kit): Obstacle[] {
  const document = openJson(hooksFile, readConfig(hooksFile));
  const ours = handlersIn(document).filter(({ handler }) => isOurHandler(handler, kit.marks));
  if (ours.length === 0) return [];
  const config = parseToml(configFile, readConfig(configFile) ?? "").value;
  const spellings = [hooksFile, join(realpathSync(dirname(hooksFile)), basename(hooksFile))];
  const stateOf = ({ event, path: [, , group, , at] }: PlacedHandler, key: string) =>
    spellings.map((file) => valueAt(config, ["hooks", "state", `${file}:${labelOf(event)}:${group}:${at}`, key]));

  const stranger = Object.keys(document.object([])).find((key) => key !== "hooks" && key !== "description");
  if (stranger) {
    const reason = `Codex skips every hook in a file that has the key "${stranger}". Remove that key.`;
    return [{ brief: "but Codex skips its hooks file", message: document.refusal([stranger], reason).summary }];
  }
  if (ours.some((hook) => stateOf(hook, "enabled").includes(false))) {
    const message = `${configFile}: Debrief's hooks are switched off in Codex. Switch them on there, under /hooks.`;
    return [{ brief: NO_HOOKS, message }];
  }
  if (ours.every((hook) => stateOf(hook, "trusted_hash").includes(trustHash(hook)))) return [];
  const message =
    'Debrief needs your trust in Codex before its hooks run. Start Codex, choose "Review hooks" at ' +
    `"Hooks need review", and trust those that name ${kit.marks.script}.`;
  return [{ brief: "needs your trust in Codex", message }];
}
