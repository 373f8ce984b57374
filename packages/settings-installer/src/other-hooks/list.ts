import { basename } from "node:path";
import type { SettingsFile } from "../agents/claude-paths.ts";
import { faultsIn } from "../agents/claude-review.ts";
import { readConfig } from "../files/read.ts";
import { isTracked } from "../git.ts";
import { isObject, type JsonObject } from "../json/parse.ts";
import type { Kit } from "../model.ts";
import { isOurHandler } from "../ownership.ts";
import { ConfigRefusal } from "../refusal.ts";
import { readParked, withAllHooks } from "./parking.ts";
import { scriptFault, scriptsOf } from "./script.ts";
import { identified } from "./spots.ts";

/** A hook in Claude Code's settings that is not ours. */
export interface OtherHook {
  id: string;
  file: SettingsFile;
  event: string;
  matcher?: string;
  handler: JsonObject;
  /** Its script's name, or failing that its command, prompt or address. */
  name: string;
  /** Its command, prompt or address. */
  text: string;
  parked: boolean;
  /** Git tracks its file. */
  tracked: boolean;
  /** What is wrong with the entry. */
  faults: string[];
  /** Why its command cannot start. */
  scriptFault?: string;
}

function describe(handler: JsonObject, around: { home: string; project?: string }) {
  const { command, prompt, url, tool, type } = handler;
  const args = Array.isArray(handler.args) ? handler.args.map(String) : undefined;
  const text = [command ?? prompt ?? url ?? tool ?? type ?? "(empty)", ...(args ?? [])].join(" ");
  if (typeof command !== "string") return { name: text, text };
  const { program, script = /[\\/]/.test(program) ? program : undefined } = scriptsOf(command, args, around);
  return { name: script ? basename(script) : text, text, scriptFault: scriptFault(command, args, around) };
}

/**
 * Those in these files, and those parked from any other. A file that cannot be read is left to Doctor, unless that
 * would hide a parked hook.
 */
export function listOtherHooks(stateFolder: string, files: SettingsFile[], home: string, marks: Kit["marks"]) {
  const records = readParked(stateFolder);
  const distinct = new Map([...files, ...records.map(({ file }) => file)].map((file) => [file.path, file]));

  function hooksIn(file: SettingsFile): OtherHook[] {
    const { document, parked } = withAllHooks(file.path, readConfig(file.path), records);
    const handlers = identified(document).filter(({ handler }) => !isOurHandler(handler, marks));
    const faults = faultsIn(document);
    const tracked = handlers.length > 0 && isTracked(file.path);
    const hooks = handlers.map(({ id, event, matcher, path, ...placed }): OtherHook => {
      const handler = isObject(placed.handler) ? placed.handler : {};
      const own = faults.filter((fault) => fault.path.every((key, depth) => path[depth] === key));
      return {
        ...{ id, file, event, handler, tracked, matcher: typeof matcher === "string" ? matcher : undefined },
        ...describe(handler, { home, project: file.project }),
        parked: parked.includes(id),
        faults: own.map(({ message }) => message),
      };
    });
    return [...new Map(hooks.map((hook) => [hook.id, hook])).values()];
  }

  return [...distinct.values()].flatMap((file) => {
    try {
      return hooksIn(file);
    } catch (error) {
      if (error instanceof ConfigRefusal && !records.some((record) => record.file.path === file.path)) return [];
      throw error;
    }
  });
}
