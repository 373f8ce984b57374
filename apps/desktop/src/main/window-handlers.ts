import { Refusal } from "@debrief/briefs/model";
import { clipboard, shell } from "electron";
import type { Handlers } from "../contract/method.ts";
import type { windowMethods } from "../contract/window.ts";
import type { Desktop } from "./desktop.ts";

export const windowHandlers: Handlers<typeof windowMethods, Desktop> = {
  "clipboard.write": (text) => clipboard.writeText(text),
  "link.open": (url) => shell.openExternal(url),
  "dataFolder.reveal": async (_, { home }) => {
    const failure = await shell.openPath(home);
    if (failure) throw new Refusal(`${home} could not be opened: ${failure}`);
  },
};
