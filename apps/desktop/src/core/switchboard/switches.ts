import { Refusal } from "@debrief/briefs/model";
import { HOOK_NAMES, updateHookSettings } from "@debrief/hook";
import { hooksOf } from "@debrief/hook/install";
import type { HookChoice } from "../../contract/hooks.ts";
import { connect, preview } from "../connection/connect.ts";
import { isGone } from "../connection/everywhere.ts";
import { choicesInForce, currentChoices, usersCondition, withHooks } from "../connection/kit.ts";
import { remember } from "../connection/remembered.ts";
import type { Setup } from "../connection/setup.ts";
import { connectedTargets } from "../connection/status.ts";
import type { Target } from "../connection/target.ts";
import { filledIn } from "./commands.ts";

/** Switches a hook in every connected agent that has it, or in none. Returns those agents. */
export async function switchHook(setup: Setup, { name, on, ...options }: HookChoice): Promise<Target[]> {
  const before = name === "judge" ? choicesInForce(setup) : currentChoices(setup);
  const { secrets = before.secrets, checkSubagents = before.checkSubagents } = options;
  const judge = options.judge === undefined ? usersCondition(setup) : filledIn("The condition", options.judge);
  if (name === "judge" && on && !judge) {
    throw new Refusal('The judge needs a condition, such as --condition "the tests were run". Nothing was changed.');
  }
  const hooks = HOOK_NAMES.filter((each) => (each === name ? on : before.hooks.includes(each)));
  const targets = connectedTargets(setup).filter((target) => {
    const agent = withHooks(target.agent);
    return agent && hooksOf(agent).includes(name) && !isGone(target);
  });

  const wanted = { choices: { hooks, checkSubagents, judge }, switched: name };
  // Undoing a switch cannot bring back another machine's entry, so a later agent's refusal must come first.
  for (const target of targets.slice(1)) await preview(setup, target, true, wanted);
  const done: Target[] = [];
  try {
    for (const target of targets) {
      await connect(setup, target, wanted);
      done.push(target);
    }
    updateHookSettings(setup.home, { hooks, secrets, checkSubagents });
  } catch (error) {
    for (const target of done) await connect(setup, target, { choices: before, switched: name });
    throw error;
  }
  if (name === "judge") remember(setup, { judge });
  return targets;
}
