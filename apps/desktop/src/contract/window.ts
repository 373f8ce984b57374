import { z } from "zod";
import { type Methods, nothing } from "./method.ts";

export const windowMethods = {
  "clipboard.write": { input: z.string(), result: nothing },
  "link.open": { input: z.url({ protocol: /^https?$/, error: "is not an http or https address" }), result: nothing },
  "dataFolder.reveal": { input: nothing, result: nothing },
} satisfies Methods;

export const windowEvents = {
  /** The page's window has come to the front, so files that nobody watches may have changed. */
  "window.focused": nothing,
};
