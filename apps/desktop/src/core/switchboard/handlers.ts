import { Refusal } from "@debrief/briefs/model";
import { updateRepositorySettings } from "@debrief/hook";
import type { hookMethods } from "../../contract/hooks.ts";
import type { Handlers } from "../../contract/method.ts";
import { choicesInForce } from "../connection/kit.ts";
import { currentSetup } from "../connection/setup.ts";
import { shortId } from "../connection/target.ts";
import type { Core } from "../core.ts";
import { checkFrom, formatterFrom } from "./commands.ts";
import { findOtherHook, otherHookRow, otherHooks, switchOtherHook } from "./other-hooks.ts";
import { repositoryView, surroundings } from "./repositories.ts";
import { switchHook } from "./switches.ts";

export const switchboardHandlers: Handlers<typeof hookMethods, Core> = {
  "hooks.get"(_, core) {
    const { setup, folders } = surroundings(core);
    const repositories = folders.map((folder) => repositoryView(setup, folder, folders));
    return { ...choicesInForce(setup), repositories };
  },
  async "hooks.set"(choice, { home }) {
    await switchHook(currentSetup(home), choice);
  },
  "hooks.setCommands"({ repository, checks, formatters }, core) {
    const folder = surroundings(core).folders.find((candidate) => shortId(candidate) === repository);
    if (!folder) throw new Refusal("That project's folder is gone. Nothing was changed.");
    updateRepositorySettings(core.home, folder, () => ({
      ...(checks && { checks: checks.map(checkFrom) }),
      ...(formatters && { formatters: formatters.map(formatterFrom) }),
    }));
  },
  "otherHooks.list"(_, core) {
    const { setup, folders } = surroundings(core);
    return otherHooks(setup, folders).map(otherHookRow);
  },
  "otherHooks.set"({ hook, on, confirmed }, core) {
    const { setup, folders } = surroundings(core);
    return switchOtherHook(setup, findOtherHook(setup, folders, hook), on, confirmed);
  },
};
