import type { HookDecision } from "@debrief/hook/model";
import { z } from "zod";
import { id, type Methods, nothing, typed } from "./method.ts";
import { settingChange } from "./settings.ts";

export interface Examination {
  problems: { message: string; repairable: boolean }[];
  /** What was tried and found working. */
  passed: string[];
}

/** One of the user's hooks, run on a sample event, and how Claude Code would read the result. */
export interface HookTrial {
  input: string;
  code: number | null;
  stdout: string;
  stderr: string;
  blocks: boolean;
  verdict: string;
  warnings: string[];
}

export const doctorMethods = {
  /** Run 0 only reads config files. Each later one also starts programs and reads the whole store. */
  "doctor.examine": { input: z.object({ run: z.number() }), result: typed<Examination>() },
  "doctor.repair": settingChange(z.object({ thorough: z.boolean() })),
  "doctor.testHook": { input: id, result: typed<HookTrial>() },
  /** Newest first. */
  "doctor.log": { input: nothing, result: typed<HookDecision[]>() },
} satisfies Methods;
