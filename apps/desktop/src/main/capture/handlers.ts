import type { captureMethods } from "../../contract/capture.ts";
import type { Handlers } from "../../contract/method.ts";
import type { Desktop } from "../desktop.ts";
import { bringForward } from "../window.ts";
import type { Recording } from "./recording.ts";
import type { Take } from "./take.ts";

// Nothing of Point and talk is loaded until it is used.
const speech = () => import("./speech-settings.ts");

let recording: Recording | undefined;
const takes: Take[] = [];

export async function toggleRecording(desktop: Desktop) {
  const { startRecording } = await import("./recording.ts");
  if (recording) return recording.finish();
  const { window, emit } = desktop;
  const wasInTheWay = window.isVisible() && window.isFocused();
  if (wasInTheWay) window.hide();
  recording = startRecording(desktop, wasInTheWay ? Date.now() : 0, (take) => {
    recording = undefined;
    if (take) takes.push(take);
    if (take || wasInTheWay) bringForward(window);
    emit("capture.finished", undefined);
  });
}

/** A page that was starting again after a crash did not hear that a recording ended. */
export function announceWaitingTakes({ emit }: Desktop) {
  for (const _ of takes) emit("capture.finished", undefined);
}

export const captureHandlers: Handlers<typeof captureMethods, Desktop> = {
  "capture.toggle": (_, desktop) => toggleRecording(desktop),
  "capture.finish": () => recording?.finish(),
  "capture.discard": () => recording?.discard(),
  "capture.browse": (browsing) => recording?.browse(browsing),
  "capture.view": () => recording?.view(),
  "capture.still": (id) => recording?.still(id) ?? "",
  "capture.stillLoaded": (id) => recording?.stillLoaded(id),
  "capture.point": (sample) => recording?.point(sample),
  "capture.hear": ({ samples, time }) => recording?.hear(samples, time),
  "capture.microphoneFailed": (cause) => recording?.microphoneFailed(cause),
  "capture.take": async (draft) => {
    const take = takes.shift();
    return take && (await import("./take.ts")).forComposer(take, draft);
  },

  "speech.settings": async (_, { home }) => (await speech()).speechSettings(home),
  "speech.setLanguage": async (language, { home }) => (await speech()).setLanguage(home, language),
  "speech.download": async (_, desktop) => (await speech()).downloadWhisper(desktop),
  "speech.pauseDownload": async () => (await speech()).pauseDownload(),
  "speech.removeModel": async (_, { home }) => (await speech()).removeWhisper(home),
};
