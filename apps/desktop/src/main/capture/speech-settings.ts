import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readJson, supportPaths, writeAtomically } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import { downloadModel, downloadProgress, LANGUAGES, WHISPER } from "@debrief/capture";
import { net } from "electron";
import type { SpeechSettings } from "../../contract/capture.ts";
import type { Desktop } from "../desktop.ts";

const settingsPath = (home: string) => join(supportPaths(home).state, "speech.json");
export const whisperFolder = (home: string) => join(supportPaths(home).state, "whisper-base");

let download: AbortController | undefined;

export function speechSettings(home: string): SpeechSettings {
  const saved = readJson(settingsPath(home)) as { language?: unknown } | undefined;
  return {
    language: LANGUAGES.find((language) => language === saved?.language) ?? "en",
    whisper: { ...downloadProgress(WHISPER, whisperFolder(home)), downloading: download !== undefined },
  };
}

export const setLanguage = (home: string, language: string) =>
  writeAtomically(settingsPath(home), JSON.stringify({ language }));

export async function downloadWhisper({ home, emit }: Desktop) {
  if (download) return;
  download = new AbortController();
  const { signal } = download;
  const progress = setInterval(() => emit("speech.changed", undefined), 200);
  try {
    // Electron's own fetch follows the system's proxy and certificates.
    await downloadModel(WHISPER, whisperFolder(home), {
      fetch: (url, init) => net.fetch(url, { ...init, cache: "no-store", credentials: "omit" }),
      signal,
    });
  } catch (error) {
    if (signal.aborted) return;
    throw new Refusal(`The download stopped, and can be resumed. ${(error as Error).message}`);
  } finally {
    clearInterval(progress);
    download = undefined;
  }
}

export const pauseDownload = () => download?.abort();

export function removeWhisper(home: string) {
  pauseDownload();
  return rm(whisperFolder(home), { recursive: true, force: true });
}
