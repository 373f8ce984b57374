import { isDeepStrictEqual } from "node:util";
import type { JsonDocument } from "../json/document.ts";
import { isObject, type JsonPath, listAt } from "../json/parse.ts";
import type { HookEntry, Kit } from "../model.ts";
import { isOurHandler } from "../ownership.ts";
import type { Part } from "./json-file.ts";

/** Most agents put handlers into groups that share a matcher; Cursor lists them flat. */
export type HookLayout = "grouped" | "flat";

export interface PlacedHandler {
  event: string;
  matcher: unknown;
  handler: unknown;
  path: JsonPath;
}

/** Every handler in a file, in order. Parts of the wrong shape are passed over. */
export function handlersIn(document: JsonDocument, layout: HookLayout = "grouped"): PlacedHandler[] {
  return Object.entries(document.object(["hooks"])).flatMap(([event, groups]) =>
    listAt(groups, []).flatMap((group, index) => {
      if (!isObject(group)) return [];
      const placed = { event, matcher: group.matcher, handler: group, path: ["hooks", event, index] };
      if (layout === "flat") return [placed];
      return listAt(group, ["hooks"]).map((handler, at) => ({
        ...placed,
        handler,
        path: [...placed.path, "hooks", at],
      }));
    }),
  );
}

const fillsSlot = (found: PlacedHandler, entry: HookEntry) =>
  found.event === entry.event &&
  (found.matcher || undefined) === entry.matcher &&
  ((found.handler as HookEntry["handler"]).type === "prompt") === (entry.handler.type === "prompt");

export function hooksPart(kit: Kit, layout: HookLayout = "grouped"): Part {
  const ours = (document: JsonDocument) =>
    handlersIn(document, layout).filter(({ handler }) => isOurHandler(handler, kit.marks));
  const matcherOf = ({ matcher }: HookEntry) => (matcher === undefined ? {} : { matcher });
  const handlerOf = (entry: HookEntry) =>
    layout === "flat" ? { ...entry.handler, ...matcherOf(entry) } : entry.handler;
  const matches = (found: PlacedHandler, entry: HookEntry) =>
    fillsSlot(found, entry) && isDeepStrictEqual(found.handler, handlerOf(entry));

  return {
    isPresent: (document) => ours(document).length > 0,
    apply(editor, on) {
      const { document, findings } = editor;
      const unclaimed = new Set(ours(document));
      for (const { event } of unclaimed) editor.holdsOurs(["hooks", event]);
      const wanted = on ? kit.hooks : [];
      const spare = on ? kit.spareHooks : [];

      for (const entry of wanted) {
        document.list(["hooks", entry.event]);
        const what = `the ${entry.event} hook`;
        const candidates = [...unclaimed].filter((found) => fillsSlot(found, entry));
        const current = candidates.find((found) => [entry, ...spare].some((known) => matches(found, known)));
        const found = current ?? candidates[0];
        if (found) unclaimed.delete(found);
        if (current) continue;
        findings.push({ kind: found ? "outdated" : "missing", what });
        // In place, or at the end: Codex forgets its trust in a hook whose position changes.
        if (found) document.replace(found.path, handlerOf(entry));
        else {
          const item = layout === "flat" ? handlerOf(entry) : { ...matcherOf(entry), hooks: [entry.handler] };
          editor.add(["hooks", entry.event], undefined, item);
        }
      }

      const isWanted = (found: PlacedHandler) => wanted.some((entry) => fillsSlot(found, entry));
      for (const entry of spare) {
        const found = [...unclaimed].find((candidate) => !isWanted(candidate) && matches(candidate, entry));
        if (found) unclaimed.delete(found);
      }

      for (const found of [...unclaimed].reverse()) {
        findings.push({ kind: isWanted(found) ? "doubled" : "unwanted", what: `the ${found.event} hook` });
        const alone = layout === "grouped" && (document.get(found.path.slice(0, -1)) as unknown[]).length === 1;
        document.remove(alone ? found.path.slice(0, -2) : found.path);
      }
    },
  };
}
