import { createListener } from "./listener.ts";
import { loadMoonshine } from "./moonshine.ts";
import { prepareRuntime } from "./runtime.ts";
import { loadVoiceDetector } from "./voice.ts";
import { loadWhisper } from "./whisper.ts";

/** Listens in English, or in another language with the Whisper model in `folder`. */
export async function loadListener(assets: string, whisper?: { folder: string; language: string }) {
  prepareRuntime(assets);
  const detectVoice = await loadVoiceDetector(assets);
  const transcriber = whisper ? loadWhisper(whisper.folder, whisper.language) : loadMoonshine(assets);
  return createListener(detectVoice, await transcriber);
}
