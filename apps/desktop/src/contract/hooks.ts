import {
  type Formatter,
  HOOK_NAMES,
  type HookSettings,
  type RepositorySettings,
  SECRET_MODES,
} from "@debrief/hook/model";
import { z } from "zod";
import { id, type Methods, nothing, typed } from "./method.ts";
import { settingChange } from "./settings.ts";

const typedCheck = z
  .object({ changed: z.string(), run: z.string(), seconds: z.number(), when: z.string(), everyTurn: z.boolean() })
  .partial();
export type TypedCheck = z.infer<typeof typedCheck>;

const hookChoice = z.object({
  name: z.enum(HOOK_NAMES),
  on: z.boolean(),
  secrets: z.enum(SECRET_MODES).optional(),
  checkSubagents: z.boolean().optional(),
  judge: z.string().optional(),
});
export type HookChoice = z.infer<typeof hookChoice>;

/** A local repository, or a plain folder, that can have checks and formatters. */
export interface RepositoryView extends RepositorySettings {
  id: string;
  name: string;
  /** From the project's config. None of them runs until the user confirms it. */
  suggested: Formatter[];
}

export interface Switchboard extends HookSettings {
  judge?: string;
  repositories: RepositoryView[];
}

export interface OtherHookRow {
  id: string;
  name: string;
  /** Its command, prompt or address. */
  text: string;
  /** Such as "when the agent stops". */
  when: string;
  file: string;
  /** The repository's name, for a hook that is not in the user's own settings. */
  repository?: string;
  on: boolean;
  tracked: boolean;
  testable: boolean;
  /** What Doctor says of it. */
  problems: string[];
}

export const hookMethods = {
  "hooks.get": { input: nothing, result: typed<Switchboard>() },
  "hooks.set": settingChange(hookChoice),
  "hooks.setCommands": settingChange(
    z.object({
      repository: id,
      checks: z.array(typedCheck).optional(),
      formatters: z.array(z.object({ command: z.string(), extensions: z.array(z.string()) })).optional(),
    }),
  ),
  "otherHooks.list": { input: nothing, result: typed<OtherHookRow[]>() },
  /** A file that git tracks is changed only once the user has `confirmed` that. */
  "otherHooks.set": settingChange(z.object({ hook: id, on: z.boolean(), confirmed: z.boolean() })),
} satisfies Methods;
