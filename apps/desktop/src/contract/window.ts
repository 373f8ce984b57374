import { z } from "zod";
import { type CommandName, SHORTCUTS, type ShortcutName } from "./commands.ts";
import { memoryMethods } from "./memory.ts";
import { id, type Methods, nothing, typed } from "./method.ts";

export const preferences = z.object({
  /** Electron accelerators that the user chose in place of the usual ones. Empty for none. */
  shortcuts: z.partialRecord(z.enum(Object.keys(SHORTCUTS) as ShortcutName[]), z.string().max(60)),
  theme: z.enum(["system", "light", "dark"]),
  notifications: z.boolean(),
  keepRunning: z.boolean(),
  startAtLogin: z.boolean(),
});
export type Preferences = z.infer<typeof preferences>;

export const PATH_PURPOSES = ["project", "import", "export"] as const;
export type PathPurpose = (typeof PATH_PURPOSES)[number];

export const windowMethods = {
  "clipboard.write": { input: z.string(), result: nothing },
  "link.open": { input: z.url({ protocol: /^https?$/, error: "is not an http or https address" }), result: nothing },
  "claude.open": { input: memoryMethods["briefs.link"].input, result: nothing },
  "dataFolder.reveal": { input: nothing, result: nothing },
  "path.pick": { input: z.enum(PATH_PURPOSES), result: z.string().nullable() },
  "preferences.get": { input: nothing, result: typed<Preferences & { refusedShortcuts: ShortcutName[] }>() },
  "preferences.set": { input: preferences.partial(), result: nothing, emits: "preferences.changed" },
  /** While the user presses a new shortcut, the old ones must not fire. */
  "shortcuts.pause": { input: z.boolean(), result: nothing },
  /** The page is listening, so what was asked of it while it loaded can be sent. */
  "window.ready": { input: nothing, result: nothing },
  /** The composer has closed. If the global shortcut opened it, true gives the user their other app back. */
  "window.stepBack": { input: z.boolean(), result: nothing },
} satisfies Methods;

export const windowEvents = {
  /** The page's window has come to the front, so files that nobody watches may have changed. */
  "window.focused": nothing,
  "window.command": typed<CommandName>(),
  "window.showTask": id,
  "preferences.changed": nothing,
};
