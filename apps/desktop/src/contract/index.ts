// The one table of what a page may ask and hear. A new call is a row in its area's file, and a handler.
import type { z } from "zod";
import { appMethods } from "./app.ts";
import { captureEvents, captureMethods } from "./capture.ts";
import { doctorMethods } from "./doctor.ts";
import { draftMethods } from "./draft.ts";
import { hookMethods } from "./hooks.ts";
import { memoryEvents, memoryMethods } from "./memory.ts";
import { projectMethods } from "./projects.ts";
import { settingsEvents, settingsMethods } from "./settings.ts";
import { syncMethods } from "./sync.ts";
import { transferMethods } from "./transfer.ts";
import { windowEvents, windowMethods } from "./window.ts";

/** Answered by the core, in the app and under `debrief serve`. Handlers are listed in `core/handlers.ts`. */
export const coreMethods = {
  ...appMethods,
  ...settingsMethods,
  ...hookMethods,
  ...doctorMethods,
  ...memoryMethods,
  ...draftMethods,
  ...projectMethods,
  ...transferMethods,
  ...syncMethods,
};

/** Answered by Electron's main process, so absent in a browser. Handlers are listed in `main/handlers.ts`. */
export const desktopMethods = {
  ...captureMethods,
  ...windowMethods,
};

export const events = {
  ...captureEvents,
  ...memoryEvents,
  ...settingsEvents,
  ...windowEvents,
};

type Table = typeof coreMethods & typeof desktopMethods;
export type MethodName = keyof Table;
export type Input<Name extends MethodName> = z.input<Table[Name]["input"]>;
export type Result<Name extends MethodName> = z.output<Table[Name]["result"]>;

export type EventName = keyof typeof events;
export type Payload<Name extends EventName> = z.output<(typeof events)[Name]>;
export type Emit = <Name extends EventName>(event: Name, payload: Payload<Name>) => void;
