// What can go wrong with a recording.
import { LIMITS } from "@debrief/briefs/model";
import { LONGEST_RECORDING_MS } from "@debrief/capture/model";

export interface Problem {
  cause: string;
  /** What the user can still do while the recording lasts. */
  remains?: string;
}

const SETTINGS =
  process.platform === "darwin" ? "System Settings, Privacy & Security" : "your system's privacy settings";

const noSpeech = (cause: string) => ({ cause, remains: "You can still click or drag to mark, and type afterwards." });

export const MICROPHONE_PROBLEMS = {
  denied: noSpeech(`Debrief may not use the microphone. Allow it in ${SETTINGS}.`),
  missing: noSpeech("No microphone was found."),
  busy: noSpeech("The microphone could not be opened; another app may be holding it."),
  lost: noSpeech("The microphone was disconnected. What you said until then is kept."),
};
export const NO_WHISPER = noSpeech("Your speech language needs the Whisper model, which you can download in Settings.");
export const speechFailed = (cause: string) => noSpeech(`Speech stopped (${cause}). The words until then are kept.`);

export const NO_SCREEN = {
  cause: `Debrief may not see the screen. Allow screen recording in ${SETTINGS}.`,
  remains: "You can still dictate, and paste a screenshot afterwards.",
};
export const WAYLAND = {
  cause: "Wayland hides the pointer's position and other displays from apps.",
  remains: "Point or drag on this picture of the screen that you shared.",
};
export const NO_INPUT = { cause: "Nothing could be recorded. You can still type, and paste a screenshot." };
export const TOO_LONG = {
  cause: `The recording ended at its limit of ${LONGEST_RECORDING_MS / 60_000} minutes. Everything until then is kept.`,
};
export const TOO_MANY_MARKS = {
  cause: `A brief is limited to ${LIMITS.draftFiles} attachments, so later marks were left out.`,
  remains: "You can still dictate.",
};
export const NOTHING = "Nothing was heard or marked. If you spoke, check which microphone your system uses.";
