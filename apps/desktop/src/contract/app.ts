import { z } from "zod";
import { type Methods, nothing } from "./method.ts";

export const appMethods = {
  "app.about": {
    input: nothing,
    result: z.object({ version: z.string(), dataFolder: z.string(), userHome: z.string() }),
  },
} satisfies Methods;
