import { z } from "zod";
import { type Methods, nothing, typed } from "./method.ts";

/** The packaged app's `debrief` command. */
export interface PathCommand {
  path: string;
  on: boolean;
}

export const appMethods = {
  "app.about": {
    input: nothing,
    result: z.object({ version: z.string(), dataFolder: z.string(), userHome: z.string() }),
  },
  "app.command": { input: nothing, result: typed<PathCommand | null>() },
  "app.setCommand": { input: z.boolean(), result: nothing, emits: "settings.changed" },
} satisfies Methods;
