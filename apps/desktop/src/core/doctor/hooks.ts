import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkoutOf, readJson, statePath } from "@debrief/briefs/store";
import { readHookSettings, repositorySettings } from "@debrief/hook";
import { HOOK_NAMES, hookEntries } from "@debrief/hook/install";
import { ConfigRefusal, ourHooksIn, reviewSettings, scriptFault } from "@debrief/settings-installer";
import { choicesInForce, MARKS } from "../connection/kit.ts";
import type { Setup } from "../connection/setup.ts";
import { otherHooks, settingsFiles } from "../switchboard/other-hooks.ts";
import { inWords, type Problem } from "./problem.ts";

/** Claude Code's settings and the user's own hooks in them, none of which is run. */
export function settingsProblems(setup: Setup, folders: string[]): Problem[] {
  const faults = settingsFiles(setup, folders).flatMap(({ path }) => reviewSettings(path).faults);
  try {
    const unstartable = otherHooks(setup, folders).filter((hook) => hook.scriptFault && !hook.parked);
    const scripts = unstartable.map(
      (hook) => `${hook.file.path}: A ${hook.event} hook cannot start: ${hook.scriptFault}.`,
    );
    return [...faults.map(({ message }) => message), ...scripts].map((message) => ({ message }));
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    return [...faults, { message: error.summary }];
  }
}

/** A team may keep our entries in a repository's shared settings. That file is theirs, so it is not repaired. */
export function sharedEntryProblems(setup: Setup, folders: string[]): Problem[] {
  const entries = [setup.home, join(setup.userHome, ".debrief")].flatMap((home) =>
    hookEntries({ ...setup, home }, "claude", { hooks: HOOK_NAMES, checkSubagents: true }),
  );
  const current: unknown[] = entries.map(({ handler }) => handler.command);
  return settingsFiles(setup, folders)
    .filter(({ scope }) => scope === "project")
    .flatMap(({ path }) => {
      const outdated = ourHooksIn(path, MARKS).filter(
        ({ handler }) => handler.command && !current.includes(handler.command),
      );
      const events = inWords(outdated.map(({ event }) => event));
      const message = `${path} has an outdated entry of Debrief's for ${events}. The repository shares that file, so take it out there.`;
      return outdated.length > 0 ? { message } : [];
    });
}

export function judgeProblems(setup: Setup): Problem[] {
  const { hooks, judge } = choicesInForce(setup);
  const message =
    "The judge is on, but its condition is lost. Give it again, in Settings or with `debrief hooks enable judge --condition`.";
  return hooks.includes("judge") && !judge ? [{ message }] : [];
}

/** The formatters and done checks that are switched on and cannot start. */
export function commandProblems({ home, userHome }: Setup, folders: string[]): Problem[] {
  const file = statePath(home, "hooks.json");
  if (existsSync(file) && !readJson(file)) {
    return [{ message: `${file} is not valid JSON, so the hooks have their defaults. Repair the file, or delete it.` }];
  }
  const { hooks } = readHookSettings(home);
  return folders.flatMap((folder) => {
    const { checks, formatters } = repositorySettings(home, folder);
    const commands = [
      ...(hooks.includes("format") ? formatters : []).map(({ command }) => ({ what: "formatter", command })),
      ...(hooks.includes("checks") ? checks : []).flatMap((check) =>
        "run" in check ? { what: "done check", command: check.run } : [],
      ),
    ];
    return commands.flatMap(({ what, command }) => {
      const fault = scriptFault(command, undefined, { home: userHome, project: checkoutOf(folder).root });
      return fault ? { message: `A ${what} of ${folder} cannot start: ${fault}. Give it another command.` } : [];
    });
  });
}
