import {
  agreeToSync,
  forgetRemote,
  listChoices,
  listRemotes,
  previewSync,
  Refusal,
  remoteId,
  remoteUrl,
  syncRemote,
} from "@debrief/briefs";
import type { Handlers } from "../../contract/method.ts";
import type { syncMethods } from "../../contract/sync.ts";
import type { Core } from "../core.ts";
import { installSyncScript } from "../sync-script.ts";
import { settledMemory } from "./removals.ts";

/** A page knows a remote by its id, since the address may hold a password. */
function urlOf(home: string, id: string): string {
  const choice = listChoices(home).find(({ url }) => remoteId(url) === id);
  if (!choice) throw new Refusal("That remote is no longer set up.");
  return choice.url;
}

export const syncHandlers: Handlers<typeof syncMethods, Core> = {
  "sync.remotes": (_, { home }) => listRemotes(home),
  "sync.preview": (sharing, core) => previewSync(settledMemory(core), sharing).projects,
  async "sync.agree"({ remote, ...choice }, { home, memory }) {
    const url = "id" in remote ? urlOf(home, remote.id) : remoteUrl(remote.url);
    if (choice.automatic) installSyncScript(home);
    await agreeToSync(memory, { ...choice, url });
    return remoteId(url);
  },
  "sync.now": (id, core) => syncRemote(settledMemory(core), urlOf(core.home, id)),
  "sync.forget": (id, { home }) => forgetRemote(home, urlOf(home, id)),
};
