import { isDeepStrictEqual } from "node:util";
import type { JsonObject, JsonPath } from "../json/parse.ts";
import type { Kit } from "../model.ts";
import { namesScript } from "../ownership.ts";
import type { Part } from "./json-file.ts";

export const THE_SERVER = "the memory server";

export const nameTaken = (kit: Kit) =>
  `Another MCP server is already named "${kit.server.name}". Rename or remove it and try again.`;

export function serverEntry({ server: { command, args, env } }: Kit): JsonObject {
  return { command, args, ...(env && { env }) };
}

/** The user may have added keys of their own to our entry. */
export const hasFields = (entry: JsonObject, fields: JsonObject) =>
  Object.entries(fields).every(([key, value]) => isDeepStrictEqual(entry[key], value));

/** The server's entry in the object at `servers`, with the fields that this agent wants beside the command. */
export function serverPart(kit: Kit, servers: JsonPath, extra: JsonObject = {}): Part {
  const path = [...servers, kit.server.name];
  const fields = { ...extra, ...serverEntry(kit) };
  const isPresent: Part["isPresent"] = (document) =>
    namesScript(document.object(servers)[kit.server.name], kit.server.script);

  return {
    isPresent,
    apply(editor, on) {
      const { document, findings } = editor;
      if (!isPresent(document)) {
        if (!on) return;
        if (document.get(path) !== undefined) throw document.refusal(path, nameTaken(kit));
        findings.push({ kind: "missing", what: THE_SERVER });
        editor.add(servers, kit.server.name, fields);
        return;
      }
      editor.holdsOurs(servers);
      if (!on) {
        findings.push({ kind: "unwanted", what: THE_SERVER });
        document.remove(path);
      } else if (!hasFields(document.object(path), fields)) {
        findings.push({ kind: "outdated", what: THE_SERVER });
        document.replace(path, { ...document.object(path), ...fields });
      }
    },
  };
}
