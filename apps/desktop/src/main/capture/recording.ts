import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@debrief/briefs/model";
import {
  contains,
  LONGEST_RECORDING_MS,
  loudness,
  type Mark,
  marksFrom,
  narrate,
  type PointerSample,
  toFractions,
} from "@debrief/capture";
import { app, globalShortcut, screen, systemPreferences } from "electron";
import type { RecordingView } from "../../contract/capture.ts";
import type { Desktop } from "../desktop.ts";
import { startCropping } from "./crops.ts";
import { startDictation } from "./dictation.ts";
import {
  MICROPHONE_PROBLEMS,
  NO_INPUT,
  NO_SCREEN,
  type Problem,
  TOO_LONG,
  TOO_MANY_MARKS,
  WAYLAND,
} from "./problems.ts";
import { onWayland, type Still, takeStills } from "./stills.ts";
import type { Take } from "./take.ts";
import { createWindows } from "./windows.ts";

/** How long a window may take to fade from the screen. */
const FADE_MS = 400;
const REFRESH_MS = 150;

export type Recording = ReturnType<typeof startRecording>;

/** One recording, from the shortcut to `onEnd`, which gets nothing if it was discarded. Nothing is written to disk. */
export function startRecording({ home, emit }: Desktop, clearedAt: number, onEnd: (take?: Take) => void) {
  const ended = new AbortController();
  const stills: Still[] = [];
  const samples: PointerSample[] = [];
  const problems = new Set<Problem>();
  const startedAt = Date.now();
  let phase: RecordingView["phase"] = "starting";
  let microphone: RecordingView["microphone"] = "opening";
  let marks: Mark[] = [];
  let takingStills = false;

  const windows = createWindows(finish);
  const crop = startCropping(stills, ended.signal);
  const dictation = startDictation(home, ended.signal, stopListening);
  const timer = setInterval(refresh, REFRESH_MS);
  globalShortcut.register("Escape", discard);
  if (clearedAt) leaveStills();
  app.once("before-quit", discard);
  begin();

  async function begin() {
    // The system's question would otherwise open beneath the stills.
    if (process.platform === "darwin" && !(await systemPreferences.askForMediaAccess("microphone"))) {
      stopListening(MICROPHONE_PROBLEMS.denied);
    }
    await mark();
  }

  function marksUntil(time: number) {
    const all = marksFrom(samples, dictation.speech, time, dictation.words);
    if (all.length > LIMITS.draftFiles) problems.add(TOO_MANY_MARKS);
    return all.slice(0, LIMITS.draftFiles);
  }

  function refresh() {
    if (phase === "finishing") return;
    marks = marksUntil(Date.now());
    marks.forEach(crop);
    emit("capture.changed", undefined);
    if (Date.now() - startedAt >= LONGEST_RECORDING_MS) finishBecause(TOO_LONG);
    else if (phase === "browsing" && stills.length === 0 && microphone === "off") finishBecause(NO_INPUT);
  }

  function stopListening(problem: Problem) {
    microphone = "off";
    problems.add(problem);
  }

  async function mark() {
    if (takingStills || phase === "marking") return;
    takingStills = true;
    await sleep(Math.max(0, clearedAt + FADE_MS - Date.now()));
    const taken = isOver() ? [] : await takeStills(windows.barBounds());
    if (isOver()) return;
    if (taken.length > 0) return windows.openStills(taken.map((still) => ({ ...still, id: stills.push(still) - 1 })));
    takingStills = false;
    problems.add(NO_SCREEN);
    browse();
  }

  /** A still shows only once its page has drawn it and follows the pointer. */
  function stillLoaded(id: number) {
    const bounds = stills[id]?.bounds;
    if (!bounds || !windows.hasStill(id)) return;
    const { x, y } = screen.getCursorScreenPoint();
    const underPointer = onWayland || contains(bounds, { x, y });
    if (onWayland) problems.add(WAYLAND);
    else if (underPointer) samples.push({ still: id, time: Date.now(), x: x - bounds.x, y: y - bounds.y, state: "up" });
    windows.showStill(id, underPointer);
    takingStills = false;
    phase = "marking";
    refresh();
  }

  function browse() {
    if (isOver()) return;
    phase = "browsing";
    windows.showBar();
    clearedAt = Date.now();
    leaveStills();
  }

  function leaveStills() {
    samples.push({ still: 0, time: Date.now(), x: 0, y: 0, state: "away" });
  }

  function isOver() {
    return phase === "finishing" || ended.signal.aborted;
  }

  function finishBecause(problem: Problem) {
    problems.add(problem);
    finish();
  }

  async function finish() {
    if (isOver()) return;
    const now = Date.now();
    phase = "finishing";
    // From here the user is back in their own windows, where Esc means something else.
    globalShortcut.unregister("Escape");
    windows.showBar();
    emit("capture.changed", undefined);
    await dictation.finish();
    const final = marksUntil(now);
    const crops = await Promise.all(final.map(async (mark) => ({ ...(await crop(mark)), visits: mark.visits })));
    problems.delete(WAYLAND);
    end({ words: dictation.words, crops, problems: [...problems].map(({ cause }) => cause) });
  }

  function discard() {
    end();
  }

  function end(take?: Take) {
    if (ended.signal.aborted) return;
    ended.abort();
    clearInterval(timer);
    app.off("before-quit", discard);
    globalShortcut.unregister("Escape");
    windows.close();
    onEnd(take);
  }

  return {
    finish,
    stillLoaded,
    discard,
    browse: (browsing: boolean) => (browsing ? browse() : mark()),
    microphoneFailed: (cause: keyof typeof MICROPHONE_PROBLEMS) => stopListening(MICROPHONE_PROBLEMS[cause]),
    still: (id: number) => stills[id]?.image.toJPEG(95).toString("base64"),
    /** The position is in fractions of the still, which holds at any scale and wherever its window was put. */
    point(sample: PointerSample) {
      const still = stills[sample.still];
      if (!still || phase !== "marking") return;
      const { width, height, scale } = still;
      samples.push({ ...sample, x: (sample.x * width) / scale, y: (sample.y * height) / scale });
    },
    hear(audio: Float32Array, time: number) {
      if (isOver() || microphone === "off") return;
      microphone = "open";
      dictation.hear(audio, time);
      emit("capture.level", loudness(audio));
    },
    view: (): RecordingView => ({
      phase,
      startedAt,
      microphone,
      // Blanking the bar in a new still needs its position, which Wayland hides.
      canBrowse: stills.length > 0 && !onWayland,
      marks: marks.map(({ id, kind, still, box }) => ({
        id,
        kind,
        still,
        box: toFractions(box, stills[still] as Still),
      })),
      lastWords: narrate(dictation.words.slice(-12), []),
      problems: [...problems].map(({ cause, remains = "" }) => `${cause} ${remains}`),
    }),
  };
}
