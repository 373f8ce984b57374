import type { EventName } from "../../contract/index.ts";

/** When Settings reads the agents' files again, so that it always shows what they really say. */
export const ON_ANY_CHANGE: EventName[] = ["settings.changed", "config.changed", "window.focused"];
