import { z } from "zod";
import { change, words } from "./memory.ts";
import { id, type Methods } from "./method.ts";

// A path here is the user's own: picked in the system's dialog, or typed in a browser, which has none.
export const transferMethods = {
  /** Returns the number of briefs in the file. Lines that name no project go to `project`. */
  "memory.import": change(z.object({ path: words, project: id.optional() }), z.number()),
  "memory.export": { input: z.object({ path: words }), result: z.void() },
} satisfies Methods;
