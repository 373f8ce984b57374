import { Refusal } from "@debrief/briefs/model";
import type { Check, Formatter, HookSettings } from "@debrief/hook/model";
import { CHECKS_SECONDS, HOOK_NAMES, type HookName, type RepositorySettings, SECRET_MODES } from "@debrief/hook/model";
import { z } from "zod";
import { id, type Methods, nothing, typed } from "./method.ts";
import { settingChange } from "./settings.ts";

export const HOOK_WORDS: Record<HookName, { title: string; about: string }> = {
  report: { title: "Ask for a report", about: "Reminds the agent once if it stops without reporting back." },
  context: {
    title: "Restore context at start and after compaction",
    about: "Hands the task's note back to the agent.",
  },
  secrets: { title: "Keep secrets out of commands", about: "Catches a key or token before the command runs." },
  format: { title: "Format after edits", about: "Runs the project's formatter on each file that the agent edits." },
  checks: { title: "Done checks per project", about: "These must pass before an agent can call the work done." },
  judge: { title: "Judge each turn", about: "A model checks your condition at every stop. This spends tokens." },
  audit: { title: "Record loaded instructions", about: "Shows which CLAUDE.md and rule files a brief's session read." },
};

const text = (what: string) => z.string().trim().min(1, `${what} cannot be empty`).max(4000, `${what} is too long`);

const glob = text("A glob").refine(
  (pattern) => !/^([/\\~]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(pattern),
  "A glob is a path inside the project, such as docs/**",
);

const TIME_LIMIT = `A time limit is from 1 to ${CHECKS_SECONDS} seconds`;
const applies = { when: glob.optional(), everyTurn: z.boolean().optional() };

const changedCheck = z.strictObject({ changed: glob, ...applies });
const runCheck = z.strictObject({
  run: text("A command"),
  seconds: z.number(TIME_LIMIT).min(1, TIME_LIMIT).max(CHECKS_SECONDS, TIME_LIMIT).optional(),
  ...applies,
});

/** What the user typed, or a refusal in words that fit both a form and a command line. */
export function checked<Schema extends z.ZodType>(schema: Schema, typedValue: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(typedValue);
  if (error) throw new Refusal(`${error.issues[0]?.message}. Nothing was changed.`);
  return data;
}

type TypedCheck = { changed?: string; run?: string; seconds?: number; when?: string; everyTurn?: boolean };

export const checkFrom = ({ changed, run, seconds, when, everyTurn }: TypedCheck): Check =>
  run === undefined
    ? checked(changedCheck, { changed, when, everyTurn })
    : checked(runCheck, { run, seconds, when, everyTurn });

export const checkConditions = (check: Check) =>
  [
    check.when ? `when ${check.when} changed` : check.everyTurn && "every turn",
    "seconds" in check && check.seconds && `up to ${check.seconds} s`,
  ]
    .filter(Boolean)
    .join(", ");

export const formatterSchema = z.object({ command: text("A command"), extensions: z.array(text("An ending")) });

/** Reads endings as people type them: `ts, .tsx *.css`. */
export const endingsIn = (typedText: string) =>
  (typedText.match(/[^\s,]+/g) ?? []).map((ending) => ending.replace(/^\*?\.?/, "."));

export const hookChoice = z.object({
  name: z.enum(HOOK_NAMES),
  on: z.boolean(),
  secrets: z.enum(SECRET_MODES).optional(),
  checkSubagents: z.boolean().optional(),
  judge: text("The condition").optional(),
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
      checks: z.array(z.union([changedCheck, runCheck])).optional(),
      formatters: z.array(formatterSchema).optional(),
    }),
  ),
  "otherHooks.list": { input: nothing, result: typed<OtherHookRow[]>() },
  /** A file that git tracks is changed only once the user has `confirmed` that. */
  "otherHooks.set": settingChange(z.object({ hook: id, on: z.boolean(), confirmed: z.boolean() })),
} satisfies Methods;
