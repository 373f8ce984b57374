// What can go wrong with a recording, each with the route that remains.
import { LONGEST_RECORDING_MS } from "@debrief/capture/model";

const SETTINGS =
  process.platform === "darwin" ? "System Settings, Privacy & Security" : "your system's privacy settings";
const STILL_MARK = "You can still click or drag to mark, and type afterwards.";

export const MICROPHONE_PROBLEMS = {
  denied: `Debrief may not use the microphone. Allow it in ${SETTINGS}. ${STILL_MARK}`,
  missing: `No microphone was found. ${STILL_MARK}`,
  busy: `The microphone could not be opened; another app may be holding it. ${STILL_MARK}`,
  lost: `The microphone was disconnected. What you said so far is kept. ${STILL_MARK}`,
};

export const NO_SCREEN = `Debrief may not see the screen. Allow screen recording in ${SETTINGS}. You can still dictate, and paste a screenshot afterwards.`;
export const WAYLAND =
  "Wayland hides the pointer's position and other displays from apps. Point or drag on this picture of the screen that you shared.";
export const NO_INPUT = `Point and talk could use neither the microphone nor the screen. Check ${SETTINGS}. You can still type, and paste a screenshot.`;
export const NO_WHISPER = `Your speech language needs the Whisper model, which you can download in Settings. ${STILL_MARK}`;
export const TOO_LONG = `The recording ended at its limit of ${LONGEST_RECORDING_MS / 60_000} minutes. Everything until then is kept.`;
export const NOTHING = "Nothing was heard or marked. If you spoke, check which microphone your system uses.";

export const speechFailed = (cause: string) => `Speech stopped (${cause}). The words so far are kept. ${STILL_MARK}`;
