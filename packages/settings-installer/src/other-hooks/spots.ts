// Takes a hook out of a settings file, and puts it back where it was.
import { hash } from "node:crypto";
import { z } from "zod";
import { handlersIn, type PlacedHandler } from "../formats/hooks-part.ts";
import type { JsonDocument } from "../json/document.ts";
import { isObject, type JsonPath } from "../json/parse.ts";

/** Where a handler was, told by its neighbours, since positions shift when other programs write. */
export const spotSchema = z.object({
  event: z.string(),
  matcher: z.unknown().optional(),
  /** As the user wrote it: the handler, or its whole group if it had no mates there. */
  source: z.string(),
  mates: z.array(z.string()),
  earlier: z.array(z.string()),
  padding: z.string(),
});
export type Spot = z.infer<typeof spotSchema>;

/** Identical handlers run once, so they are one hook. The order of keys may change when Claude Code rewrites. */
function hookId(file: string, { event, matcher, handler }: PlacedHandler): string {
  const fields = isObject(handler) ? Object.entries(handler).sort() : handler;
  return hash("sha256", JSON.stringify([file, event, matcher || "", fields])).slice(0, 8);
}

export const identified = (document: JsonDocument) =>
  handlersIn(document).map((placed) => ({
    ...placed,
    id: hookId(document.file, placed),
    group: placed.path[2] as number,
  }));

export function takeOut(document: JsonDocument, id: string): Spot[] {
  const handlers = identified(document);
  const found = handlers.findLast((candidate) => candidate.id === id);
  if (!found) return [];
  const { event, matcher, group } = found;
  const onEvent = handlers.filter((other) => other.event === event);
  const mates = onEvent.filter((other) => other.group === group && other !== found).map((other) => other.id);
  const earlier = onEvent.slice(0, onEvent.indexOf(found)).map((other) => other.id);
  const path = mates.length > 0 ? found.path : found.path.slice(0, -2);
  const [source, padding] = [document.source(path), document.padding(path.slice(0, -1))];
  document.remove(path);
  return [...takeOut(document, id), { event, matcher, source, mates, earlier, padding }];
}

export function putBack(document: JsonDocument, { event, matcher, source, mates, earlier, padding }: Spot): void {
  if (document.get(["hooks"]) === undefined) document.insert([], "hooks", {});
  if (!(event in document.object(["hooks"]))) document.insert(["hooks"], event, []);
  const groups = ["hooks", event];
  document.list(groups);
  const onEvent = identified(document).filter((other) => other.event === event);
  const before = onEvent.filter((other) => earlier.includes(other.id)).slice(0, earlier.length);
  const nextGroup = (before.at(-1)?.group ?? -1) + 1;
  const value: unknown = JSON.parse(source);
  function insert(parent: JsonPath, index: number) {
    document.insert(parent, index, value, source);
    document.setPadding(parent, padding);
  }

  const mate = onEvent.find((other) => mates.includes(other.id));
  if (mate) {
    const previous = before.findLast((other) => other.group === mate.group);
    insert(mate.path.slice(0, -1), Number(previous?.path.at(-1) ?? -1) + 1);
  } else if (mates.length === 0) insert(groups, nextGroup);
  else document.insert(groups, nextGroup, { ...(matcher !== undefined && { matcher }), hooks: [value] });
}
