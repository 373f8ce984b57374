import { isObject } from "./json/parse.ts";
import type { Kit } from "./model.ts";

/** Whether an entry's command or arguments name a file, in whatever folder. `my-NAME` and `NAME.bak` are other files. */
export function namesScript(entry: unknown, script: string): boolean {
  if (!isObject(entry)) return false;
  const words = [entry.command, entry.args].flat().filter((text) => typeof text === "string");
  return words.some((text) => text.split(/[\s/\\"'`;&|()=]/).includes(script));
}

// Claude Code deletes unknown keys from a handler, so nothing but its own content can mark it.
export function isOurHandler(handler: unknown, marks: Kit["marks"]): boolean {
  if (isObject(handler) && handler.type === "prompt") return String(handler.prompt).startsWith(marks.prompt);
  return namesScript(handler, marks.script);
}
